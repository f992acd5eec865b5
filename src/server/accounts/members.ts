import type { FastifyReply, FastifyRequest } from 'fastify';
import { sha256Hex } from '../../game/dice/index.js';
import { type Refusal, RefusedError, refused, type SeatedPlayer } from '../../game/protocol/index.js';
import type { Member, PrismaClient } from '../db/generated/client.js';
import { type Transaction, transact } from '../db/transaction.js';
import { bearerToken } from '../http/context.js';
import { isSecureRequest, requireSecureRequest } from '../http/secure-request.js';
import { requireStillWaiting } from '../http/turns.js';
import type { MemberChange, Module } from '../module.js';
import type { Services } from '../services.js';
import { isFromOwnPage, requireOwnPage } from './browser-request.js';
import { lockMember } from './directory.js';
import { Guesses } from './guesses.js';
import { Passwords } from './passwords.js';
import { SeatTokens, voidUntracedTokens } from './seat-tokens.js';
import { TOKEN_PREFIX } from './secrets.js';
import { Sessions } from './sessions.js';
import { SiteSecret } from './site-secret.js';

export interface AccountsContext extends Services {
  readonly members: Members;
}

/** A member as a player. */
export interface Identity extends Required<SeatedPlayer> {
  readonly member: number;
  /** The session or program that is asking. The seats that it takes are lost when it ends. */
  readonly device: string;
}

export interface Caller {
  readonly member: Member;
  /** The id of a browser's session, or the hash of a program's token. */
  readonly device: string;
  readonly isProgram: boolean;
}

type Store<Result> = (transaction: Transaction) => Promise<Result>;

const SESSION_ENDED: Refusal = { code: 'unauthorized', message: 'Your session has ended. Sign in again.' };

export function suspensionOf({ suspendedFor }: Member): Refusal {
  return { code: 'suspended', message: `An admin has suspended this account: ${suspendedFor}` };
}

export function requireInGoodStanding(member: Member): void {
  if (member.suspended) throw new RefusedError(suspensionOf(member));
}

/** Who is asking, and what they may do. */
export class Members {
  /** Where the operator has turned members off, everybody is a guest. */
  readonly isOffered: boolean;
  readonly seats: SeatTokens;
  /** All of the server's, since any may keep something about a member. */
  readonly modules: readonly Module[];
  readonly secret: SiteSecret;
  readonly sessions: Sessions;
  readonly guesses: Guesses;
  readonly passwords: Passwords;
  readonly #services: Services;
  readonly #prisma: PrismaClient;

  constructor(services: Services, modules: readonly Module[]) {
    this.#services = services;
    this.#prisma = services.database.prisma;
    this.isOffered = services.config.MEMBERS === 'on';
    this.seats = new SeatTokens(services);
    this.modules = modules;
    this.secret = new SiteSecret(services);
    this.sessions = new Sessions(services, this.secret);
    this.guesses = new Guesses(services, this.secret);
    this.passwords = new Passwords(services.log);
  }

  /**
   * The one way to change an account, so that it takes effect everywhere at once. `change` is what the other modules
   * hear of. It is null for a new way of signing in, which concerns none of them.
   */
  async revise<Result>(member: number, change: MemberChange | null, store: Store<Result>): Promise<Result> {
    const { log, news } = this.#services;
    const result = await transact(this.#prisma, async (transaction) => {
      await lockMember(transaction, member);
      const stored = await store(transaction);
      if (change)
        for (const module of this.modules) await module.memberChanged?.(transaction, member, change);
      news.publish([`member:${member}`], transaction);
      return stored;
    });
    const warn = (err: unknown): void => log.warn({ err, member }, 'could not tell pages of a change');
    if (change) for (const module of this.modules) await module.announceMember?.(member, change).catch(warn);
    return result;
  }

  /** The same for a member in person, whose session may have ended since the request came. */
  reviseAs<Result>(caller: Caller, change: MemberChange | null, store: Store<Result>): Promise<Result> {
    return this.revise(caller.member.number, change, async (transaction) => {
      const isLive = await transaction.memberSession.count({ where: { id: caller.device } });
      if (!isLive) throw new RefusedError(SESSION_ENDED);
      return store(transaction);
    });
  }

  /** `end` deletes the rows of sessions or program tokens, and their devices lose their seats. */
  signOut<Result>(member: number, end: Store<Result>): Promise<Result> {
    return this.revise(member, 'devices', async (transaction) => {
      await voidUntracedTokens(transaction, member);
      return end(transaction);
    });
  }

  /** A cookie counts for nothing if another site's page has sent it, or it came in clear. */
  claimsSession(request: FastifyRequest): boolean {
    const { config } = this.#services;
    const hasCookie = this.isOffered && this.sessions.hasCookie(request);
    return hasCookie && isFromOwnPage(config, request) && isSecureRequest(config, request);
  }

  /** Undefined for a guest, and for a session that has ended. */
  async caller(request: FastifyRequest): Promise<Caller | undefined> {
    const { config } = this.#services;
    if (!this.isOffered) return undefined;
    const token = bearerToken(request);
    if (token?.startsWith(TOKEN_PREFIX)) {
      requireSecureRequest(config, request);
      const where = { hash: sha256Hex(token), kind: 'token' };
      const member = await this.#prisma.memberSecret.findUnique({ where }).owner();
      if (member) return { member, device: where.hash, isProgram: true };
      throw refused('unauthorized', "That is no member's token. It may have been revoked.");
    }
    const session = this.claimsSession(request) && (await this.sessions.find(request));
    return session ? { member: session.owner, device: session.id, isProgram: false } : undefined;
  }

  /** A member or their program. */
  async require(request: FastifyRequest): Promise<Caller> {
    const caller = await this.caller(request);
    if (caller) return caller;
    if (this.claimsSession(request)) throw new RefusedError(SESSION_ENDED);
    requireSecureRequest(this.#services.config, request);
    requireOwnPage(this.#services.config, request);
    throw refused('unauthorized', "Sign in first, or give a member's token.");
  }

  /** A member in person: a program plays, and does nothing to the account. */
  async requirePerson(request: FastifyRequest): Promise<Caller> {
    const caller = await this.require(request);
    if (!caller.isProgram) return caller;
    throw refused('forbidden', "A program's token cannot manage the account.");
  }

  /** For what would outlast the session, so that a browser left open is not enough. */
  async requirePassword(reply: FastifyReply, password: string): Promise<Caller> {
    const caller = await this.requirePerson(reply.request);
    await this.checkPassword(reply, caller.member, [password]);
    return caller;
  }

  /** Counts as a guess, and refuses unless one of the candidates is the member's password. */
  async checkPassword(reply: FastifyReply, member: Member, candidates: readonly string[]): Promise<void> {
    await this.guesses.attempt(reply, member.number, () =>
      this.passwords.inTurn(reply, async () => {
        for (const password of candidates)
          if (await this.passwords.verify(password, member.passwordHash)) return true;
        return false;
      }),
    );
    requireStillWaiting(reply);
  }

  /** The member who asks for a seat, or undefined for a guest. One who only thinks that they are signed in is told. */
  async identify(request: FastifyRequest): Promise<Identity | undefined> {
    const caller = await this.caller(request);
    // A socket keeps the cookie that it was opened with, even after the browser has dropped it.
    if (!caller && !request.ws && this.claimsSession(request)) throw new RefusedError(SESSION_ENDED);
    return caller && identityOf(caller);
  }

  /** The same for one who gives a seat up, which even a suspended member may. */
  async recognise(request: FastifyRequest): Promise<Identity | undefined> {
    const caller = await this.caller(request);
    return caller && playerOf(caller);
  }

  /** Those who have blocked this member, or whom they have blocked. */
  async keptApartFrom(member: number, transaction: Transaction = this.#prisma): Promise<number[]> {
    const blocks = await transaction.block.findMany({ where: { OR: [{ member }, { blocked: member }] } });
    return blocks.map((block) => (block.member === member ? block.blocked : block.member));
  }

  async requireVoice(number: number): Promise<void> {
    const member = await this.#prisma.member.findUnique({ where: { number } });
    if (member && !member.silenced && !member.suspended) return;
    throw refused(
      'silenced',
      `You cannot chat: ${member?.silencedFor ?? member?.suspendedFor ?? 'the account is deleted.'}`,
    );
  }
}

/** The caller as a player, whatever an admin has said of them. */
export function playerOf({ member, device, isProgram }: Caller): Identity {
  return { member: member.number, name: member.name, bot: isProgram, device };
}

/** The caller as a player. A suspended member takes no new seat. */
export function identityOf(caller: Caller): Identity {
  requireInGoodStanding(caller.member);
  return playerOf(caller);
}
