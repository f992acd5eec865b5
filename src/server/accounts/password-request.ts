import type { FastifyReply } from 'fastify';
import { RefusedError } from '../../game/protocol/index.js';
import { nameKey } from '../../game/protocol/name-key.js';
import type { Member, PrismaClient } from '../db/generated/client.js';
import { transact } from '../db/transaction.js';
import { addressOf } from '../http/context.js';
import { requireStillWaiting } from '../http/turns.js';
import { randomToken } from '../keys/secrets.js';
import { findMember, lockMember, withName } from './directory.js';
import { needsInvitation, requireInvitation, spendInvitation } from './invitations.js';
import type { AccountsContext, Members } from './members.js';
import { voidUntracedTokens } from './seat-tokens.js';
import { deriveRecoveryCodes, REPEATABLE_MS, recoveryHash, recoveryRows } from './secrets.js';

interface NewAccount {
  readonly me: Member;
  readonly recoveryCodes: string[];
}

const isRefusal = (error: unknown, code: RefusedError['code']): boolean =>
  error instanceof RefusedError && error.code === code;

/**
 * One request that brings a password or sets one. Each does its slow hashing first, and then stores everything
 * in one transaction, the session included. If its answer is lost, it can be sent again.
 */
export class PasswordRequest {
  readonly #context: AccountsContext;
  readonly #prisma: PrismaClient;
  readonly #members: Members;
  readonly #reply: FastifyReply;

  constructor(context: AccountsContext, reply: FastifyReply) {
    this.#context = context;
    this.#prisma = context.database.prisma;
    this.#members = context.members;
    this.#reply = reply;
  }

  async signIn(who: number | string, password: string): Promise<Member> {
    const { sessions } = this.#members;
    const me = await findMember(this.#prisma, who);
    await this.#members.checkPassword(this.#reply, me, [password]);
    const token = await transact(this.#prisma, async (transaction) => {
      await lockMember(transaction, me.number);
      const where = { number: me.number, passwordHash: me.passwordHash };
      const isUnchanged = (await transaction.member.count({ where })) > 0;
      return isUnchanged && sessions.create(transaction, this.#reply.request, me.number);
    });
    // The password was changed while this one waited for its turn.
    if (!token) return this.signIn(me.number, password);
    await sessions.setCookie(this.#reply, token);
    return me;
  }

  async signUp(name: string, password: string, invitation?: string): Promise<NewAccount> {
    try {
      return await this.#createAccount(name, password, invitation);
    } catch (error) {
      const mayBeRepeat = isRefusal(error, 'name-taken') || isRefusal(error, 'wrong-invite');
      const repeated = mayBeRepeat && (await this.#repeatSignUp(name, password));
      if (repeated) return repeated;
      throw error;
    }
  }

  async recover(name: string, code: string, password: string): Promise<Member> {
    const { guesses, sessions } = this.#members;
    const me = await findMember(this.#prisma, name);
    const member = me.number;
    const given = { hash: recoveryHash(code), member };
    const unused = { ...given, kind: 'recovery' };
    const spentHere = { kind: 'spent', label: addressOf(this.#reply.request) };
    const isKnown = async (): Promise<boolean> =>
      (await this.#prisma.memberSecret.count({ where: { OR: [unused, { ...given, ...spentHere }] } })) > 0;
    await guesses.attempt(this.#reply, member, isKnown);
    const passwordHash = await this.#hash(password);
    const token = await this.#members.signOut(member, async (transaction) => {
      const data = { ...spentHere, createdAt: new Date(this.#context.clock.now()) };
      if ((await transaction.memberSecret.updateMany({ where: unused, data })).count === 0) return undefined;
      await transaction.member.update({ where: { number: member }, data: { passwordHash } });
      await transaction.memberSession.deleteMany({ where: { member } });
      await transaction.passkey.deleteMany({ where: { member } });
      await transaction.memberSecret.deleteMany({ where: { member, kind: 'token' } });
      await transaction.signUp.deleteMany({ where: { member } });
      return sessions.create(transaction, this.#reply.request, member);
    });
    // A repeat changes nothing, and lets in only one who brings the password that the code has set.
    if (!token) return this.signIn(member, password);
    await sessions.setCookie(this.#reply, token);
    return me;
  }

  async change(password: string, newPassword: string): Promise<void> {
    const caller = await this.#members.requirePerson(this.#reply.request);
    const { member, device: id } = caller;
    const now = this.#context.clock.now();
    const hasJustChanged = await this.#prisma.memberSession.count({
      where: { id, changedPasswordAt: { gt: new Date(now - REPEATABLE_MS) } },
    });
    // In a repeat, the password of the account is already the new one.
    const candidates = hasJustChanged ? [password, newPassword] : [password];
    await this.#members.checkPassword(this.#reply, member, candidates);
    const passwordHash = await this.#hash(newPassword);
    const isDone = await this.#members.reviseAs(caller, 'devices', async (transaction) => {
      const where = { number: member.number, passwordHash: member.passwordHash };
      if ((await transaction.member.updateMany({ where, data: { passwordHash } })).count === 0) return false;
      await transaction.memberSession.update({ where: { id }, data: { changedPasswordAt: new Date(now) } });
      await transaction.memberSession.deleteMany({ where: { member: member.number, id: { not: id } } });
      await voidUntracedTokens(transaction, member.number);
      return true;
    });
    // Another change came first, and this one is judged by what that has left.
    if (!isDone) await this.change(password, newPassword);
  }

  async #createAccount(name: string, password: string, invitation = ''): Promise<NewAccount> {
    const { guesses, sessions } = this.#members;
    const [seed, now] = [randomToken(), this.#context.clock.now()];
    const isInvited = needsInvitation(this.#context.config);
    // Before the hashing, so that a stranger costs none.
    if (isInvited) await requireInvitation(this.#prisma, invitation, now);
    const recoveryCodes = await this.#codesFrom(seed);
    const account = {
      passwordHash: await this.#hash(password),
      createdAt: new Date(now),
      secrets: { createMany: { data: recoveryRows(recoveryCodes, now) } },
      signUp: { create: { seed, until: now + REPEATABLE_MS } },
    };
    const { me, token } = await withName(name, (named) =>
      transact(this.#prisma, async (transaction) => {
        const made = await transaction.member.create({ data: { ...named, ...account } });
        const invited = isInvited && (await spendInvitation(transaction, { token: invitation }, made, now));
        if (isInvited && !invited) await requireInvitation(transaction, invitation, now);
        const me = invited || made;
        return { me, token: await sessions.create(transaction, this.#reply.request, me.number) };
      }),
    );
    await sessions.setCookie(this.#reply, token);
    await guesses.markKnown(this.#reply, me.number);
    return { me, recoveryCodes };
  }

  /** Undefined unless this very name has just signed up with this password. The codes are those of the first answer. */
  async #repeatSignUp(name: string, password: string): Promise<NewAccount | undefined> {
    const first = await this.#prisma.signUp.findFirst({
      where: { owner: { nameKey: nameKey(name), name }, until: { gt: this.#context.clock.now() } },
    });
    if (!first) return undefined;
    try {
      const me = await this.signIn(first.member, password);
      return { me, recoveryCodes: await this.#codesFrom(first.seed) };
    } catch (error) {
      if (isRefusal(error, 'wrong-password') || isRefusal(error, 'no-such-member')) return undefined;
      throw error;
    }
  }

  async #codesFrom(seed: string): Promise<string[]> {
    return deriveRecoveryCodes(await this.#members.secret.value(), seed);
  }

  async #hash(password: string): Promise<string> {
    const { passwords } = this.#members;
    const hash = await passwords.inTurn(this.#reply, () => passwords.hash(password));
    requireStillWaiting(this.#reply);
    return hash;
  }
}
