import type { FastifyReply } from 'fastify';
import * as z from 'zod';
import { DONE, doneSchema, labelSchema, meSchema, typedPasswordSchema } from '../../../api/accounts.js';
import { API } from '../../../game/protocol/index.js';
import { type App, failures, routesOf } from '../../http/context.js';
import { requireSecureRequest } from '../../http/secure-request.js';
import { requireOwnPage } from '../browser-request.js';
import type { AccountsContext } from '../members.js';
import type { PasskeyRequest } from '../passkeys.js';

const about = routesOf('members');
/** WebAuthn's own JSON, which the library checks. */
const webAuthn = z.looseObject({});
const answered = z.object({ response: z.any() });

export function passkeyRoutes(app: App, context: AccountsContext): void {
  const { config, members } = context;
  const passkeys = async (reply: FastifyReply): Promise<PasskeyRequest> =>
    new (await import('../passkeys.js')).PasskeyRequest(context, reply);

  app.post(
    `${API}/me/passkeys/options`,
    {
      schema: {
        ...about('beginPasskey', 'What the browser needs to make a passkey'),
        body: z.object({ password: typedPasswordSchema }),
        response: { 200: webAuthn, ...failures },
      },
    },
    async (request, reply) => {
      const caller = await members.requirePassword(reply, request.body.password);
      return (await passkeys(reply)).beginAdding(caller);
    },
  );

  app.post(
    `${API}/me/passkeys`,
    {
      schema: {
        ...about('addPasskey', 'Store the passkey that the browser has made'),
        body: answered.extend({ label: labelSchema }),
        response: { 200: doneSchema, ...failures },
      },
    },
    async (request, reply) => {
      const caller = await members.requirePerson(request);
      await (await passkeys(reply)).add(caller, request.body.response, request.body.label);
      return DONE;
    },
  );

  app.post(
    `${API}/session/passkey/options`,
    {
      config: { rateLimit: { max: 60 } },
      schema: {
        ...about('beginPasskeySignIn', 'What a passkey must sign'),
        response: { 200: webAuthn, ...failures },
      },
    },
    async (request, reply) => {
      requireOwnPage(config, request);
      return (await passkeys(reply)).beginSignIn();
    },
  );

  app.post(
    `${API}/session/passkey`,
    {
      schema: {
        ...about('signInWithPasskey', 'Sign in with what a passkey has signed'),
        body: answered,
        response: { 200: z.object({ me: meSchema }), ...failures },
      },
    },
    async (request, reply) => {
      requireSecureRequest(config, request);
      requireOwnPage(config, request);
      return { me: await (await passkeys(reply)).signIn(request.body.response) };
    },
  );
}
