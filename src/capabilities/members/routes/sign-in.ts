import type { FastifyReply, FastifyRequest } from 'fastify';
import * as z from 'zod';
import { API, nameSchema } from '../../../protocol/index.js';
import { readSettings } from '../../../server/config.js';
import { randomToken } from '../../../server/keys/secrets.js';
import { type App, failures, type RouteContext, routesOf } from '../../../server/routes/context.js';
import { requireSecureRequest } from '../../../server/routes/secure-request.js';
import type { Member } from '../../../store/generated/client.js';
import { hasSessionCookie, headersOf, requireOwnPage, withCookies } from '../browser-request.js';
import { findMember, withName } from '../directory.js';
import type { Members } from '../members.js';
import { hashPassword } from '../passwords.js';
import {
  DONE,
  doneSchema,
  memberNameSchema,
  meSchema,
  newPasswordSchema,
  recoveryCodesSchema,
  typedPasswordSchema,
} from '../protocol.js';
import { issueRecoveryCodes, recoveryHash } from '../secrets.js';
import { settings } from '../settings.js';

const about = routesOf('members');

export function signInRoutes(
  app: App,
  { config, clock, database, env }: RouteContext,
  members: Members,
): void {
  const { prisma } = database;
  const onRequest = async (request: FastifyRequest): Promise<void> => {
    requireSecureRequest(config, request);
    requireOwnPage(config, request);
  };

  async function signIn(
    request: FastifyRequest,
    reply: FastifyReply,
    { email, number }: Member,
    password: string,
  ): Promise<void> {
    const auth = await members.auth(request);
    await members.guesses.attempt(request, reply, number, () =>
      auth.signInEmail({ body: { email, password }, headers: headersOf(request), returnHeaders: true }).then(
        (call) => Boolean(withCookies(reply, call)),
        (error) => (error.statusCode === 401 ? false : Promise.reject(error)),
      ),
    );
  }

  app.post(
    `${API}/members`,
    {
      onRequest,
      config: { rateLimit: { max: readSettings(settings, env).SIGN_UPS_PER_HOUR, timeWindow: '1 hour' } },
      schema: {
        ...about('signUp', 'Become a member, and sign in'),
        body: z.object({ name: memberNameSchema, password: newPasswordSchema }),
        response: { 201: recoveryCodesSchema.extend({ me: meSchema }), ...failures },
      },
    },
    async (request, reply) => {
      const { name, password } = request.body;
      const [id, now] = [randomToken(16), clock.now()];
      const dates = { createdAt: new Date(now), updatedAt: new Date(now) };
      // The library's own sign-up would hold the embedded database's one connection while it hashes.
      const login = {
        id,
        accountId: id,
        providerId: 'credential',
        password: await hashPassword(password),
        ...dates,
      };
      const me = await withName(name, (named) =>
        prisma.member.create({
          data: { id, ...named, email: `${id}@members.invalid`, ...dates, logins: { create: login } },
        }),
      );
      const auth = await members.auth(request);
      withCookies(
        reply,
        await auth.signInEmail({
          body: { email: me.email, password },
          headers: headersOf(request),
          returnHeaders: true,
        }),
      );
      members.guesses.markKnown(request, reply, me.number);
      return reply.code(201).send({ me, recoveryCodes: await issueRecoveryCodes(prisma, me.number, now) });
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
      const me = await findMember(prisma, request.body.name);
      await signIn(request, reply, me, request.body.password);
      return { me };
    },
  );

  app.post(
    `${API}/session/recovery`,
    {
      onRequest,
      schema: {
        ...about('recover', 'Spend a recovery code on a new password. Every other way into the account ends'),
        body: z.object({ name: nameSchema, code: typedPasswordSchema, password: newPasswordSchema }),
        response: { 200: z.object({ me: meSchema }), ...failures },
      },
    },
    async (request, reply) => {
      const { name, code, password } = request.body;
      const me = await findMember(prisma, name);
      const where = { hash: recoveryHash(code), member: me.number, kind: 'recovery' };
      await members.guesses.attempt(
        request,
        reply,
        me.number,
        async () => (await prisma.memberSecret.count({ where })) > 0,
      );
      const hash = await hashPassword(password);
      await prisma.$transaction([
        prisma.memberSecret.delete({ where }),
        prisma.memberLogin.updateMany({ where: { userId: me.id }, data: { password: hash } }),
        prisma.memberSession.deleteMany({ where: { userId: me.id } }),
        prisma.passkey.deleteMany({ where: { userId: me.id } }),
        prisma.memberSecret.deleteMany({ where: { member: me.number, kind: 'token' } }),
      ]);
      await signIn(request, reply, me, password);
      return { me };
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
      if (caller?.session) {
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
      withCookies(reply, await auth.signOut({ headers: headersOf(request), returnHeaders: true }));
      return DONE;
    },
  );
}
