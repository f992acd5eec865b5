import type { FastifyRequest } from 'fastify';
import * as z from 'zod';
import {
  DONE,
  doneSchema,
  memberNameSchema,
  meSchema,
  newPasswordSchema,
  recoveryCodesSchema,
  typedPasswordSchema,
} from '../../../api/accounts.js';
import { API, nameSchema } from '../../../game/protocol/index.js';
import { type App, failures, routesOf } from '../../http/context.js';
import { requireSecureRequest } from '../../http/secure-request.js';
import { requireOwnPage } from '../browser-request.js';
import type { AccountsContext } from '../members.js';
import { PasswordRequest } from '../password-request.js';

const about = routesOf('members');

export function signInRoutes(app: App, context: AccountsContext): void {
  const { config, members } = context;
  const onRequest = async (request: FastifyRequest): Promise<void> => {
    requireSecureRequest(config, request);
    requireOwnPage(config, request);
  };

  app.post(
    `${API}/members`,
    {
      onRequest,
      config: { rateLimit: { max: config.SIGN_UPS_PER_HOUR, minutes: 60 } },
      schema: {
        ...about(
          'signUp',
          'Become a member, and sign in. For an hour it is safe to repeat, and gives the same codes',
        ),
        body: z.object({ name: memberNameSchema, password: newPasswordSchema }),
        response: { 201: recoveryCodesSchema.extend({ me: meSchema }), ...failures },
      },
    },
    async (request, reply) => {
      const { name, password } = request.body;
      return reply.code(201).send(await new PasswordRequest(context, reply).signUp(name, password));
    },
  );

  app.post(
    `${API}/session`,
    {
      onRequest,
      schema: {
        ...about('signIn', 'Sign in. The session is a cookie'),
        body: z.object({ name: nameSchema, password: typedPasswordSchema }),
        response: { 200: z.object({ me: meSchema }), ...failures },
      },
    },
    async (request, reply) => {
      const { name, password } = request.body;
      return { me: await new PasswordRequest(context, reply).signIn(name, password) };
    },
  );

  app.post(
    `${API}/session/recovery`,
    {
      onRequest,
      schema: {
        ...about(
          'recover',
          'Spend a recovery code on a new password. Every other way into the account ends. Safe to repeat',
        ),
        body: z.object({ name: nameSchema, code: typedPasswordSchema, password: newPasswordSchema }),
        response: { 200: z.object({ me: meSchema }), ...failures },
      },
    },
    async (request, reply) => {
      const { name, code, password } = request.body;
      return { me: await new PasswordRequest(context, reply).recover(name, code, password) };
    },
  );

  app.get(
    `${API}/session`,
    {
      schema: {
        ...about('getSession', 'The member whose cookie or token this is, or null. It prolongs the session'),
        response: { 200: z.object({ me: meSchema.nullable() }), ...failures },
      },
    },
    async (request, reply) => {
      const caller = await members.caller(request);
      if (caller?.isProgram === false) await members.sessions.prolong(reply, caller.device);
      // Only now does the browser know that it is a guest's.
      if (!caller && members.claimsSession(request)) members.sessions.clearCookie(reply);
      return { me: caller?.member ?? null };
    },
  );

  app.delete(
    `${API}/session`,
    { schema: { ...about('signOut', 'Sign out'), response: { 200: doneSchema, ...failures } } },
    async (request, reply) => {
      requireOwnPage(config, request);
      const caller = await members.caller(request);
      if (caller?.isProgram === false)
        await members.signOut(caller.member.number, ({ memberSession }) =>
          memberSession.deleteMany({ where: { id: caller.device } }),
        );
      members.sessions.clearCookie(reply);
      return DONE;
    },
  );
}
