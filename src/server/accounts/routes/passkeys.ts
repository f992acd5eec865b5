import * as z from 'zod';
import {
  DONE,
  doneSchema,
  labelSchema,
  MEMBER_LIMITS,
  meSchema,
  typedPasswordSchema,
} from '../../../api/accounts.js';
import { API, RefusedError } from '../../../game/protocol/index.js';
import { type App, failures, routesOf } from '../../http/context.js';
import { requireSecureRequest } from '../../http/secure-request.js';
import { headersOf, requireOwnPage, withCookies } from '../browser-request.js';
import type { AccountsContext } from '../members.js';

const about = routesOf('members');
/** WebAuthn's own JSON, which the library checks. */
const webAuthn = z.looseObject({});
const answered = z.object({ response: z.any() });

/** The library's refusals are about the passkey. Anything else is the server's failure. */
function refused(error: Error & { statusCode?: number }): never {
  if (!error.statusCode) throw error;
  throw new RefusedError({
    code: 'wrong-passkey',
    message: `The passkey was not accepted: ${error.message}`,
  });
}

export function passkeyRoutes(app: App, { config, database, members }: AccountsContext): void {
  const { prisma } = database;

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
      const { member } = await members.requirePassword(request, reply, request.body.password);
      if ((await prisma.passkey.count({ where: { userId: member.id } })) >= MEMBER_LIMITS.passkeys)
        throw new RefusedError({
          code: 'limit-reached',
          message: `A member has at most ${MEMBER_LIMITS.passkeys} passkeys.`,
        });
      const auth = await members.auth(request);
      const options = withCookies(
        reply,
        await auth.generatePasskeyRegistrationOptions({ headers: headersOf(request), returnHeaders: true }),
      );
      return { ...options, user: { ...options.user, name: member.name, displayName: member.name } };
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
    async (request) => {
      await members.requirePerson(request);
      const body = { response: request.body.response, name: request.body.label };
      await (await members.auth(request))
        .verifyPasskeyRegistration({ body, headers: headersOf(request) })
        .catch(refused);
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
      const auth = await members.auth(request);
      return {
        ...withCookies(
          reply,
          await auth.generatePasskeyAuthenticationOptions({
            headers: headersOf(request),
            returnHeaders: true,
          }),
        ),
      };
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
      const auth = await members.auth(request);
      const call = auth.verifyPasskeyAuthentication({
        body: request.body,
        headers: headersOf(request),
        returnHeaders: true,
      });
      const { session } = withCookies(reply, await call.catch(refused));
      return { me: await prisma.member.findUniqueOrThrow({ where: { id: session.userId } }) };
    },
  );
}
