import type { FastifyReply } from 'fastify';
import * as z from 'zod';
import { labelSchema, meSchema, typedPasswordSchema } from '../../../api/accounts.js';
import { apiOf } from '../../http/api.js';
import type { App } from '../../http/context.js';
import { requireSecureRequest } from '../../http/secure-request.js';
import { threadFor } from '../../node/thread.js';
import { requireOwnPage } from '../browser-request.js';
import type { AccountsContext } from '../members.js';
import { PasskeyRequest } from '../passkeys.js';

/** WebAuthn's own JSON, which the library checks. */
const webAuthn = z.looseObject({});
const answered = z.object({ response: z.any() });

export function passkeyRoutes(app: App, context: AccountsContext): void {
  const api = apiOf(app, 'members');
  const { config, log, members } = context;
  const thread = threadFor('accounts/passkey-worker.js', log);
  app.addHook('onClose', () => thread.destroy());
  const passkeys = (reply: FastifyReply): PasskeyRequest => new PasskeyRequest(context, thread, reply);

  api.post('/me/passkeys/options', {
    operationId: 'beginPasskey',
    summary: 'What the browser needs to make a passkey',
    body: z.object({ password: typedPasswordSchema }),
    response: webAuthn,
    async handler(request, reply) {
      const caller = await members.requirePassword(reply, request.body.password);
      return passkeys(reply).beginAdding(caller);
    },
  });

  api.post('/me/passkeys', {
    operationId: 'addPasskey',
    summary: 'Store the passkey that the browser has made',
    body: answered.extend({ label: labelSchema }),
    async handler(request, reply) {
      const caller = await members.requirePerson(request);
      await passkeys(reply).add(caller, request.body.response, request.body.label);
    },
  });

  api.post('/session/passkey/options', {
    operationId: 'beginPasskeySignIn',
    summary: 'What a passkey must sign',
    config: { rateLimit: { max: 60 } },
    response: webAuthn,
    async handler(request, reply) {
      requireOwnPage(config, request);
      return passkeys(reply).beginSignIn();
    },
  });

  api.post('/session/passkey', {
    operationId: 'signInWithPasskey',
    summary: 'Sign in with what a passkey has signed',
    body: answered,
    response: z.object({ me: meSchema }),
    async handler(request, reply) {
      requireSecureRequest(config, request);
      requireOwnPage(config, request);
      return { me: await passkeys(reply).signIn(request.body.response) };
    },
  });
}
