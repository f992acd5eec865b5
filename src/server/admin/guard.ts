import { refusal } from '../../api/admin-refusal.js';
import { phrase } from '../../api/audit-wording/phrase.js';
import { bearerAuth, type Refusals } from '../http/bearer-auth.js';
import type { App } from '../http/context.js';
import { requireSecureRequest } from '../http/secure-request.js';
import type { PlayContext } from '../play/index.js';
import { loadAdminTokens } from './tokens.js';

declare module 'fastify' {
  interface FastifyRequest {
    /** The name of the admin. Only requests to admin routes have it. */
    admin: string;
  }
}

const REFUSALS: Refusals = {
  none: () => refusal('unauthorized', phrase('no-token')),
  wrong: () => refusal('unauthorized', phrase('wrong-token')),
  tooMany: (seconds) => refusal('rate-limited', phrase('too-many-tokens', { seconds })),
};

/** Makes every route of a scope ask for an admin's token. */
export async function admitAdmins(app: App, context: PlayContext): Promise<void> {
  const { config, log } = context;
  const admit = bearerAuth(context, await loadAdminTokens(config, log), 'an admin token', REFUSALS);
  app.decorateRequest('admin', '');
  app.addHook('onRequest', async (request, reply) => {
    void reply.header('cache-control', 'no-store');
    requireSecureRequest(config, request);
    request.admin = await admit(request, reply);
  });
}
