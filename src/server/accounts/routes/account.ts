import * as z from 'zod';
import {
  accountSchema,
  type Dated,
  DONE,
  doneSchema,
  labelSchema,
  MEMBER_LIMITS,
  newPasswordSchema,
  recoveryCodesSchema,
  typedPasswordSchema,
} from '../../../api/accounts.js';
import { API, RefusedError } from '../../../game/protocol/index.js';
import type { Transaction } from '../../db/transaction.js';
import { type App, failures, routesOf } from '../../http/context.js';
import { nativeSha256 } from '../../keys/secrets.js';
import { requireStillWaiting } from '../browser-request.js';
import { deleteAccount } from '../deletion.js';
import type { AccountsContext } from '../members.js';
import { hashPassword } from '../passwords.js';
import { personalData } from '../personal-data.js';
import { issueRecoveryCodes, newMemberToken } from '../secrets.js';

const about = routesOf('members');
const confirmed = z.object({ password: typedPasswordSchema });
const done = { 200: doneSchema, ...failures };

export function accountRoutes(app: App, context: AccountsContext): void {
  const { members } = context;
  const { clock, database } = context;
  const { prisma } = database;

  app.get(
    `${API}/me/account`,
    {
      schema: {
        ...about('getAccount', 'Your sessions, passkeys and tokens'),
        response: { 200: accountSchema, ...failures },
      },
    },
    async (request) => {
      const { member, device } = await members.requirePerson(request);
      const newestFirst = { orderBy: { createdAt: 'desc' } } as const;
      const { sessions, passkeys, secrets } = await prisma.member.findUniqueOrThrow({
        where: { id: member.id },
        select: { sessions: newestFirst, passkeys: newestFirst, secrets: newestFirst },
      });
      const dated = (id: string, label: string | null, at: Date | null): Dated => ({
        id,
        label: label ?? '',
        createdAt: (at ?? member.createdAt).toISOString(),
      });
      return {
        sessions: sessions.map(({ id, userAgent, ipAddress, createdAt }) => ({
          ...dated(id, userAgent, createdAt),
          address: ipAddress ?? '',
          isThis: id === device,
        })),
        passkeys: passkeys.map(({ id, name, createdAt }) => dated(id, name, createdAt)),
        tokens: secrets
          .filter(({ kind }) => kind === 'token')
          .map(({ hash, label, createdAt }) => dated(hash, label, createdAt)),
        recoveryCodesLeft: secrets.filter(({ kind }) => kind === 'recovery').length,
      };
    },
  );

  app.delete(
    `${API}/me/:kind/:id`,
    {
      schema: {
        ...about('revoke', 'End a session, or remove a passkey or a token'),
        params: z.object({
          kind: z.enum(['sessions', 'passkeys', 'tokens']),
          id: z.string().regex(/^[\w-]{1,64}$/),
        }),
        response: done,
      },
    },
    async (request) => {
      const { member } = await members.requirePerson(request);
      const { kind, id } = request.params;
      const where = { id, userId: member.id };
      const remove = async (transaction: Transaction): Promise<void> => {
        const { count } = await {
          sessions: () => transaction.memberSession.deleteMany({ where }),
          passkeys: () => transaction.passkey.deleteMany({ where }),
          tokens: () =>
            transaction.memberSecret.deleteMany({
              where: { hash: id, member: member.number, kind: 'token' },
            }),
        }[kind]();
        if (count === 0)
          throw new RefusedError({ code: 'not-found', message: `That is none of your ${kind}.` });
      };
      await (kind === 'passkeys' ? remove(prisma) : members.signOut(member.number, remove));
      return DONE;
    },
  );

  app.post(
    `${API}/me/password`,
    {
      schema: {
        ...about('changePassword', 'Change your password, and end your other sessions'),
        body: confirmed.extend({ newPassword: newPasswordSchema }),
        response: done,
      },
    },
    async (request, reply) => {
      const { member, device } = await members.requirePassword(request, reply, request.body.password);
      const password = await hashPassword(request.body.newPassword);
      requireStillWaiting(reply);
      await members.signOut(member.number, async ({ memberLogin, memberSession }) => {
        await memberLogin.updateMany({ where: { userId: member.id }, data: { password } });
        // A recovery may have ended this session while the new password waited for its turn.
        if (!(await memberSession.findUnique({ where: { id: device } })))
          throw new RefusedError({ code: 'unauthorized', message: 'This session has ended. Sign in again.' });
        await memberSession.deleteMany({ where: { userId: member.id, id: { not: device } } });
      });
      return DONE;
    },
  );

  app.post(
    `${API}/me/recovery-codes`,
    {
      schema: {
        ...about('renewRecoveryCodes', 'Replace your recovery codes'),
        body: confirmed,
        response: { 200: recoveryCodesSchema, ...failures },
      },
    },
    async (request, reply) => {
      const { member } = await members.requirePassword(request, reply, request.body.password);
      return { recoveryCodes: await issueRecoveryCodes(prisma, member.number, clock.now()) };
    },
  );

  app.post(
    `${API}/me/tokens`,
    {
      schema: {
        ...about('createMemberToken', 'Make a token with which a program plays in your name'),
        body: confirmed.extend({ label: labelSchema }),
        response: { 200: z.object({ token: z.string().describe('Shown this once') }), ...failures },
      },
    },
    async (request, reply) => {
      const { member } = await members.requirePassword(request, reply, request.body.password);
      const of = { member: member.number, kind: 'token' };
      if ((await prisma.memberSecret.count({ where: of })) >= MEMBER_LIMITS.tokens)
        throw new RefusedError({
          code: 'limit-reached',
          message: `A member has at most ${MEMBER_LIMITS.tokens} tokens.`,
        });
      const token = newMemberToken();
      await prisma.memberSecret.create({
        data: {
          ...of,
          hash: nativeSha256(token),
          label: request.body.label,
          createdAt: new Date(clock.now()),
        },
      });
      return { token };
    },
  );

  app.get(
    `${API}/me/data`,
    {
      config: { rateLimit: { max: 10 } },
      schema: {
        ...about('getPersonalData', 'All that the site keeps about you'),
        response: { 200: z.looseObject({}), ...failures },
      },
    },
    async (request) => personalData(members, (await members.requirePerson(request)).member.number),
  );

  app.post(
    `${API}/me/deletion`,
    { schema: { ...about('deleteAccount', 'Delete your account'), body: confirmed, response: done } },
    async (request, reply) => {
      const { member } = await members.requirePassword(request, reply, request.body.password);
      await deleteAccount(context, member.number);
      return DONE;
    },
  );
}
