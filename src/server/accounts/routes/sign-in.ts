import type { FastifyRequest } from 'fastify';
import * as z from 'zod';
import {
  memberNameSchema,
  meSchema,
  newPasswordSchema,
  recoveryCodesSchema,
  typedPasswordSchema,
} from '../../../api/accounts.js';
import { nameSchema } from '../../../game/protocol/index.js';
import { apiOf } from '../../http/api.js';
import type { App } from '../../http/context.js';
import { requireSecureRequest } from '../../http/secure-request.js';
import { requireOwnPage } from '../browser-request.js';
import type { AccountsContext } from '../members.js';
import { PasswordRequest } from '../password-request.js';

export function signInRoutes(app: App, context: AccountsContext): void {
  const api = apiOf(app, 'members');
  const { config, members } = context;
  const onRequest = async (request: FastifyRequest): Promise<void> => {
    requireSecureRequest(config, request);
    requireOwnPage(config, request);
  };

  api.post('/members', {
    operationId: 'signUp',
    summary: 'Become a member, and sign in. For an hour it is safe to repeat, and gives the same codes',
    onRequest,
    config: { rateLimit: { max: config.SIGN_UPS_PER_HOUR, minutes: 60 } },
    body: z.object({
      name: memberNameSchema,
      password: newPasswordSchema,
      invitation: z
        .string()
        .max(500)
        .optional()
        .describe('Where the site asks for one: what follows `signup=` in its link'),
    }),
    status: 201,
    response: recoveryCodesSchema.extend({ me: meSchema }),
    async handler(request, reply) {
      const { name, password, invitation } = request.body;
      return new PasswordRequest(context, reply).signUp(name, password, invitation);
    },
  });

  api.post('/session', {
    operationId: 'signIn',
    summary: 'Sign in. The session is a cookie',
    onRequest,
    body: z.object({ name: nameSchema, password: typedPasswordSchema }),
    response: z.object({ me: meSchema }),
    async handler(request, reply) {
      const { name, password } = request.body;
      return { me: await new PasswordRequest(context, reply).signIn(name, password) };
    },
  });

  api.post('/session/recovery', {
    operationId: 'recover',
    summary: 'Spend a recovery code on a new password. Every other way into the account ends. Safe to repeat',
    onRequest,
    body: z.object({ name: nameSchema, code: typedPasswordSchema, password: newPasswordSchema }),
    response: z.object({ me: meSchema }),
    async handler(request, reply) {
      const { name, code, password } = request.body;
      return { me: await new PasswordRequest(context, reply).recover(name, code, password) };
    },
  });

  api.get('/session', {
    operationId: 'getSession',
    summary: 'The member whose cookie or token this is, or null. It prolongs the session',
    response: z.object({ me: meSchema.nullable() }),
    async handler(request, reply) {
      const caller = await members.caller(request);
      if (caller?.isProgram === false) await members.sessions.prolong(reply, caller.device);
      // Only now does the browser know that it is a guest's.
      if (!caller && members.claimsSession(request)) members.sessions.clearCookie(reply);
      return { me: caller?.member ?? null };
    },
  });

  api.delete('/session', {
    operationId: 'signOut',
    summary: 'Sign out',
    async handler(request, reply) {
      requireOwnPage(config, request);
      const caller = await members.caller(request);
      if (caller?.isProgram === false)
        await members.signOut(caller.member.number, ({ memberSession }) =>
          memberSession.deleteMany({ where: { id: caller.device } }),
        );
      members.sessions.clearCookie(reply);
    },
  });
}
