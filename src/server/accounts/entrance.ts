import { normalizeIP } from '@fastify/rate-limit';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { RefusedError } from '../../game/protocol/index.js';
import { nameKey } from '../../game/protocol/name-key.js';
import type { Member, MemberSession, PrismaClient } from '../db/generated/client.js';
import { randomToken } from '../keys/secrets.js';
import { newSession, requireStillWaiting, withCookies } from './browser-request.js';
import { findMember, withName } from './directory.js';
import { WRONG_PASSWORD } from './guesses.js';
import type { AccountsContext, Members } from './members.js';
import { hashPassword } from './passwords.js';
import { REPEATABLE_MS, recoveryHash, recoveryRows } from './secrets.js';

interface Welcome {
  readonly me: Member;
  readonly recoveryCodes: string[];
}

const isRefusal = (error: unknown, code: RefusedError['code']): boolean =>
  error instanceof RefusedError && error.code === code;

/**
 * One request's way into an account by a password. Each way does its slow hashing first, and then stores
 * everything in one transaction, the session included. If its answer is lost, it can be sent again.
 */
export class Entrance {
  readonly #context: AccountsContext;
  readonly #prisma: PrismaClient;
  readonly #members: Members;
  readonly #request: FastifyRequest;
  readonly #reply: FastifyReply;

  constructor(context: AccountsContext, members: Members, request: FastifyRequest, reply: FastifyReply) {
    this.#context = context;
    this.#prisma = context.database.prisma;
    this.#members = members;
    this.#request = request;
    this.#reply = reply;
  }

  async signIn(me: Member, password: string): Promise<void> {
    const hash = await this.#members.checkPassword(this.#request, this.#reply, me, password);
    const session = newSession(this.#request, me.id);
    await this.#prisma.$transaction(async (transaction) => {
      // The password may have been changed while this one waited for its turn.
      const unchanged = await transaction.$executeRaw`
        SELECT 1 FROM member_logins WHERE member_id = ${me.id} AND password = ${hash} FOR SHARE`;
      if (unchanged === 0) throw new RefusedError(WRONG_PASSWORD);
      await transaction.memberSession.create({ data: session });
    });
    await this.#setCookies(me, session);
  }

  async signUp(name: string, password: string): Promise<Welcome> {
    try {
      return await this.#createAccount(name, password);
    } catch (error) {
      const repeated = isRefusal(error, 'name-taken') && (await this.#repeatSignUp(name, password));
      if (repeated) return repeated;
      throw error;
    }
  }

  async recover(name: string, code: string, password: string): Promise<Member> {
    const me = await findMember(this.#prisma, name);
    const given = { hash: recoveryHash(code), member: me.number };
    const unused = { ...given, kind: 'recovery' };
    const spentHere = { kind: 'spent', label: normalizeIP(this.#request.ip) };
    const isKnown = async (): Promise<boolean> =>
      (await this.#prisma.memberSecret.count({ where: { OR: [unused, { ...given, ...spentHere }] } })) > 0;
    await this.#members.guesses.attempt(this.#request, this.#reply, me.number, isKnown);
    const hash = await this.#hash(password);
    const session = newSession(this.#request, me.id);
    const [userId, member] = [me.id, me.number];
    let wasUnused = false;
    await this.#context.members.signOut(member, async (transaction) => {
      const data = { ...spentHere, createdAt: new Date(this.#context.clock.now()) };
      wasUnused = (await transaction.memberSecret.updateMany({ where: unused, data })).count > 0;
      if (!wasUnused) return;
      await transaction.memberLogin.updateMany({ where: { userId }, data: { password: hash } });
      await transaction.memberSession.deleteMany({ where: { userId } });
      await transaction.passkey.deleteMany({ where: { userId } });
      await transaction.memberSecret.deleteMany({ where: { member, kind: 'token' } });
      await transaction.signUp.deleteMany({ where: { member } });
      await transaction.memberSession.create({ data: session });
    });
    // A repeat changes nothing, and lets in only one who brings the password that the code has set.
    await (wasUnused ? this.#setCookies(me, session) : this.signIn(me, password));
    return me;
  }

  async #createAccount(name: string, password: string): Promise<Welcome> {
    const [id, seed, now] = [randomToken(16), randomToken(), this.#context.clock.now()];
    const dates = { createdAt: new Date(now), updatedAt: new Date(now) };
    const login = {
      id,
      accountId: id,
      providerId: 'credential',
      password: await this.#hash(password),
      ...dates,
    };
    const recoveryCodes = this.#members.codesFrom(seed);
    const session = newSession(this.#request, id);
    const me = await withName(name, (named) =>
      this.#prisma.$transaction(async ({ member, memberSession }) => {
        const created = await member.create({
          data: {
            ...{ id, ...named, email: `${id}@members.invalid`, ...dates },
            logins: { create: login },
            secrets: { createMany: { data: recoveryRows(recoveryCodes, now) } },
            signUp: { create: { seed, until: now + REPEATABLE_MS } },
          },
        });
        await memberSession.create({ data: session });
        return created;
      }),
    );
    await this.#setCookies(me, session);
    this.#members.guesses.markKnown(this.#request, this.#reply, me.number);
    return { me, recoveryCodes };
  }

  /** Undefined unless this very name has just signed up with this password. The codes are those of the first answer. */
  async #repeatSignUp(name: string, password: string): Promise<Welcome | undefined> {
    const first = await this.#prisma.signUp.findFirst({
      where: { owner: { nameKey: nameKey(name), name }, until: { gt: this.#context.clock.now() } },
      include: { owner: true },
    });
    if (!first) return undefined;
    try {
      await this.signIn(first.owner, password);
      return { me: first.owner, recoveryCodes: this.#members.codesFrom(first.seed) };
    } catch (error) {
      if (isRefusal(error, 'wrong-password')) return undefined;
      throw error;
    }
  }

  async #hash(password: string): Promise<string> {
    const hash = await hashPassword(password);
    requireStillWaiting(this.#reply);
    return hash;
  }

  async #setCookies(user: Member, session: MemberSession): Promise<void> {
    const auth = await this.#members.auth(this.#request);
    withCookies(this.#reply, await auth.setCookie({ body: { session, user }, returnHeaders: true }));
  }
}
