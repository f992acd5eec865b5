import type { FastifyReply, FastifyRequest } from 'fastify';
import { RefusedError } from '../../protocol/index.js';
import { type App, bearerToken, type RouteContext } from '../../server/routes/context.js';
import { ADMIN_LIMITS } from './protocol.js';
import { recordAccess } from './store/access-log.js';
import { loadDoorkeeper } from './tokens.js';

declare module 'fastify' {
  interface FastifyRequest {
    /** The name of the admin. Only requests to admin routes have it. */
    admin: string;
  }
}

/** What the access log keeps of a request. Of a dispute's files, that is their names. */
function detailOf({ params, query, body }: FastifyRequest): string {
  return JSON.stringify(Object.assign({}, params, query, body), (name, value) =>
    name === 'base64' ? undefined : value,
  );
}

/** Makes every route of a scope ask for an admin's token, and enter the access log under its `operationId`. */
export async function guardRoutes(app: App, { config, log, database }: RouteContext): Promise<void> {
  const nameOf = await loadDoorkeeper(config, log);
  const countFailure = app.createRateLimit({
    max: ADMIN_LIMITS.failedSignInsPerMinute,
    timeWindow: '1 minute',
  });

  async function admit(request: FastifyRequest, reply: FastifyReply): Promise<string> {
    const token = bearerToken(request);
    if (token !== undefined) {
      const name = nameOf(token);
      // Past the limit the right token is refused too, or guessing could go on.
      const limit = await countFailure(request, { increment: name === undefined });
      if (!limit.isAllowed && limit.isExceeded) {
        void reply.header('retry-after', limit.ttlInSeconds);
        const message = `Too many wrong tokens from this address. Try again in ${limit.ttlInSeconds} s.`;
        throw new RefusedError({ code: 'rate-limited', message });
      }
      if (name !== undefined) return name;
      request.log.warn({ address: request.ip }, 'a wrong admin token was refused');
    }
    void reply.header('www-authenticate', 'Bearer');
    const message = token
      ? "That is not an admin's token."
      : 'Give an admin token as "Authorization: Bearer".';
    throw new RefusedError({ code: 'unauthorized', message });
  }

  app.decorateRequest('admin', '');
  app.addHook('onRequest', async (request, reply) => {
    void reply.header('cache-control', 'no-store');
    request.admin = await admit(request, reply);
  });
  // Before the handler: what cannot be logged is not done.
  app.addHook('preHandler', async (request) => {
    const { admin, ip: address, routeOptions } = request;
    const action = routeOptions.schema?.operationId ?? String(routeOptions.url);
    const access = { admin, address, action, detail: detailOf(request) };
    await recordAccess(database.prisma, access);
    request.log.info(access, 'admin access');
  });
}
