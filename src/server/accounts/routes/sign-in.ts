import type { FastifyReply, FastifyRequest } from 'fastify';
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
import { hasSessionCookie, headersOf, requireOwnPage, withCookies } from '../browser-request.js';
import { findMember } from '../directory.js';
import { Entrance } from '../entrance.js';
import type { AccountsContext } from '../members.js';

const about = routesOf('members');

export function signInRoutes(app: App, context: AccountsContext): void {
  const { members } = context;
  const { config, database } = context;
  const onRequest = async (request: FastifyRequest): Promise<void> => {
    requireSecureRequest(config, request);
    requireOwnPage(config, request);
  };

  const entrance = (request: FastifyRequest, reply: FastifyReply): Entrance =>
    new Entrance(context, members, request, reply);

  app.post(
    `${API}/members`,
    {
      onRequest,
      config: { rateLimit: { max: config.SIGN_UPS_PER_HOUR, timeWindow: '1 hour' } },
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
      return reply.code(201).send(await entrance(request, reply).signUp(name, password));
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
      const me = await findMember(database.prisma, request.body.name);
      await entrance(request, reply).signIn(me, request.body.password);
      return { me };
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
      return { me: await entrance(request, reply).recover(name, code, password) };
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
      if (caller?.isProgram === false) {
        const auth = await members.auth(request);
        withCookies(reply, await auth.getSession({ headers: headersOf(request), returnHeaders: true }));
      }
      return { me: caller?.member ?? null };
    },
  );

  app.delete(
    `${API}/session`,
    { schema: { ...about('signOut', 'Sign out'), response: { 200: doneSchema, ...failures } } },
    async (request, reply) => {
      requireOwnPage(config, request);
      if (!hasSessionCookie(request)) return DONE;
      const auth = await members.auth(request);
      const caller = await members.caller(request);
      if (caller?.isProgram === false)
        await members.signOut(caller.member.number, ({ memberSession }) =>
          memberSession.deleteMany({ where: { id: caller.device } }),
        );
      withCookies(reply, await auth.signOut({ headers: headersOf(request), returnHeaders: true }));
      return DONE;
    },
  );
}
