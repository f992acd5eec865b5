import { Readable } from 'node:stream';
import { finished } from 'node:stream/promises';
import type { FastifyReply, FastifyRequest } from 'fastify';
import type { App } from '../http/context.js';
import type { PlayContext } from '../play/index.js';

declare module 'fastify' {
  interface FastifyContextConfig {
    /** Fields that are deleted after a time, and so stay out of the access log, which is kept for good. */
    unlogged?: readonly string[];
  }
  interface FastifyRequest {
    /** The number of the match that an admin's request turned out to be about. */
    actedOn: number | null;
  }
}

/** Only what the route reads, so that a stray parameter cannot pass for the one that was acted on. */
function detailOf({ params, query, body, routeOptions: { schema, config } }: FastifyRequest): string {
  return JSON.stringify(
    Object.assign({}, schema?.querystring && query, schema?.body && body, schema?.params && params),
    (field, value) => (config.unlogged?.includes(field) ? undefined : value),
  );
}

function outcomeOf({ statusCode, raw }: FastifyReply, payload: unknown): string {
  if (statusCode < 400) return 'done';
  const { code } = JSON.parse(String(payload)).error;
  return code === 'unavailable' && raw.destroyed ? 'cut-off' : code;
}

/** Enters each request of a scope in the access log, and then how it ended. */
export function logAccess(app: App, context: PlayContext): void {
  const { prisma } = context.database;
  const entered = new WeakMap<FastifyRequest, number>();

  async function conclude(request: FastifyRequest, outcome: string): Promise<void> {
    const access = entered.get(request);
    if (access === undefined) return;
    entered.delete(request);
    const ending = { access, outcome, match: request.actedOn };
    request.log.info(ending, 'admin access ended');
    await prisma.accessOutcome
      .create({ data: ending })
      .catch((err) => request.log.warn({ err }, 'the outcome of an admin request was not stored'));
  }

  app.decorateRequest('actedOn', null);
  // Before the handler: what cannot be logged is not done.
  app.addHook('preHandler', async (request) => {
    const { admin, ip: address, routeOptions } = request;
    const action = routeOptions.schema?.operationId ?? String(routeOptions.url);
    const access = { admin, address, action, detail: detailOf(request) };
    const { id } = await prisma.access.create({ data: { ...access, at: new Date(context.clock.now()) } });
    entered.set(request, id);
    request.log.info({ access: id, ...access }, 'admin access');
  });
  app.addHook('onSend', async (request, reply, payload) => {
    if (payload instanceof Readable) {
      const outcome = finished(payload).then(
        () => 'done',
        () => 'cut-off',
      );
      void outcome.then((how) => conclude(request, how));
    } else {
      await conclude(request, outcomeOf(reply, payload));
    }
  });
}
