import * as z from 'zod';
import {
  accountSchema,
  type Dated,
  labelSchema,
  MEMBER_LIMITS,
  newPasswordSchema,
  recoveryCodesSchema,
  typedPasswordSchema,
} from '../../../api/accounts.js';
import { sha256Hex } from '../../../game/dice/index.js';
import { refused } from '../../../game/protocol/index.js';
import type { Transaction } from '../../db/transaction.js';
import { apiOf, fileResponse, JSON_TYPE } from '../../http/api.js';
import type { App } from '../../http/context.js';
import { deleteAccount } from '../deletion.js';
import type { AccountsContext } from '../members.js';
import { PasswordRequest } from '../password-request.js';
import { personalData } from '../personal-data.js';
import { issueRecoveryCodes, newMemberToken } from '../secrets.js';

const confirmed = z.object({ password: typedPasswordSchema });

export function accountRoutes(app: App, context: AccountsContext): void {
  const api = apiOf(app, 'members');
  const { clock, database, members } = context;
  const { prisma } = database;

  api.get('/me/account', {
    operationId: 'getAccount',
    summary: 'Your sessions, passkeys and tokens',
    response: accountSchema,
    async handler(request) {
      const { member, device } = await members.requirePerson(request);
      const own = { where: { member: member.number }, orderBy: { createdAt: 'desc' } } as const;
      const sessions = await prisma.memberSession.findMany(own);
      const passkeys = await prisma.passkey.findMany(own);
      const secrets = await prisma.memberSecret.findMany(own);
      const dated = (id: string, label: string | null, at: Date): Dated => ({
        id,
        label: label ?? '',
        createdAt: at.toISOString(),
      });
      return {
        sessions: sessions.map(({ id, userAgent, ipAddress, createdAt }) => ({
          ...dated(id, userAgent, createdAt),
          address: ipAddress,
          isThis: id === device,
        })),
        passkeys: passkeys.map(({ id, name, createdAt }) => dated(id, name, createdAt)),
        tokens: secrets
          .filter(({ kind }) => kind === 'token')
          .map(({ hash, label, createdAt }) => dated(hash, label, createdAt)),
        recoveryCodesLeft: secrets.filter(({ kind }) => kind === 'recovery').length,
      };
    },
  });

  api.delete('/me/:kind/:id', {
    operationId: 'revoke',
    summary: 'End a session, or remove a passkey or a token',
    params: z.object({
      kind: z.enum(['sessions', 'passkeys', 'tokens']),
      id: z.string().regex(/^[\w-]{1,64}$/),
    }),
    async handler(request) {
      const { member } = await members.requirePerson(request);
      const { kind, id } = request.params;
      const where = { id, member: member.number };
      const remove = async (transaction: Transaction): Promise<void> => {
        const { count } = await {
          sessions: () => transaction.memberSession.deleteMany({ where }),
          passkeys: () => transaction.passkey.deleteMany({ where }),
          tokens: () =>
            transaction.memberSecret.deleteMany({
              where: { hash: id, member: member.number, kind: 'token' },
            }),
        }[kind]();
        if (count === 0) throw refused('not-found', `That is none of your ${kind}.`);
      };
      await (kind === 'passkeys' ? remove(prisma) : members.signOut(member.number, remove));
    },
  });

  api.post('/me/password', {
    operationId: 'changePassword',
    summary: 'Change your password, and end your other sessions. Safe to repeat',
    body: confirmed.extend({ newPassword: newPasswordSchema }),
    async handler(request, reply) {
      await new PasswordRequest(context, reply).change(request.body.password, request.body.newPassword);
    },
  });

  api.post('/me/recovery-codes', {
    operationId: 'renewRecoveryCodes',
    summary: 'Replace your recovery codes',
    body: confirmed,
    response: recoveryCodesSchema,
    async handler(request, reply) {
      const caller = await members.requirePassword(reply, request.body.password);
      const recoveryCodes = await members.reviseAs(caller, null, (transaction) =>
        issueRecoveryCodes(transaction, caller.member.number, clock.now()),
      );
      return { recoveryCodes };
    },
  });

  api.post('/me/tokens', {
    operationId: 'createMemberToken',
    summary: 'Make a token with which a program plays in your name',
    body: confirmed.extend({ label: labelSchema }),
    response: z.object({ token: z.string().describe('Shown this once') }),
    async handler(request, reply) {
      const { password, label } = request.body;
      const caller = await members.requirePassword(reply, password);
      const [own, token] = [{ member: caller.member.number, kind: 'token' }, newMemberToken()];
      await members.reviseAs(caller, null, async ({ memberSecret }) => {
        if ((await memberSecret.count({ where: own })) >= MEMBER_LIMITS.tokens)
          throw refused('limit-reached', `A member has at most ${MEMBER_LIMITS.tokens} tokens.`);
        const data = { ...own, hash: sha256Hex(token), label, createdAt: new Date(clock.now()) };
        await memberSecret.create({ data });
      });
      return { token };
    },
  });

  api.get('/me/data', {
    operationId: 'getPersonalData',
    summary: 'All that the site keeps about you',
    config: { rateLimit: { max: 10 } },
    response: fileResponse('A field for each kind of data', JSON_TYPE),
    async handler(request, reply) {
      const { member } = await members.requirePerson(request);
      const data = await personalData(context, member.number);
      return reply.type(JSON_TYPE).send(data);
    },
  });

  api.post('/me/deletion', {
    operationId: 'deleteAccount',
    summary: 'Delete your account',
    body: confirmed,
    async handler(request, reply) {
      await deleteAccount(context, await members.requirePassword(reply, request.body.password));
    },
  });
}
