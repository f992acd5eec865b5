import type { FastifyReply, FastifyRequest } from 'fastify';
import { LRUCache } from 'lru-cache';
import type { Refusal, SeatedPlayer } from '../../game/protocol/index.js';
import { RefusedError } from '../../game/protocol/index.js';
import type { Member, PrismaClient } from '../db/generated/client.js';
import { type Transaction, transact } from '../db/transaction.js';
import { bearerToken, publicOrigin } from '../http/context.js';
import { isSecureRequest, requireSecureRequest } from '../http/secure-request.js';
import { loadKeptSecret } from '../keys/kept-secret.js';
import { nativeSha256 } from '../keys/secrets.js';
import type { Module } from '../module.js';
import type { Services } from '../services.js';
import type { Auth } from './auth.js';
import {
  hasSessionCookie,
  headersOf,
  isFromOwnPage,
  requireOwnPage,
  requireStillWaiting,
} from './browser-request.js';
import { Guesses } from './guesses.js';
import { verifyPassword } from './passwords.js';
import { SeatTokens, voidUntracedTokens } from './seat-tokens.js';
import { deriveRecoveryCodes, TOKEN_PREFIX } from './secrets.js';

export const SECRET = 'secret of sessions';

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

/** Without `PUBLIC_URL` a site is known by several origins, such as its address and `localhost`. */
const ORIGINS_KEPT = 16;

export function suspensionOf({ notice }: Member): Refusal {
  return { code: 'suspended', message: `An admin has suspended this account: ${notice}` };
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
  guesses!: Guesses;
  readonly #services: Services;
  readonly #prisma: PrismaClient;
  readonly #auths = new LRUCache<string, Auth>({ max: ORIGINS_KEPT });
  #secret = '';

  constructor(services: Services, modules: readonly Module[]) {
    this.#services = services;
    this.#prisma = services.database.prisma;
    this.isOffered = services.config.MEMBERS === 'on';
    this.seats = new SeatTokens(services);
    this.modules = modules;
  }

  async start(): Promise<void> {
    // The library takes a moment to load and some memory, which a site of guests is spared.
    if (await this.#prisma.member.findFirst()) await import('./auth.js');
    this.#secret = await loadKeptSecret(this.#services, SECRET);
    this.guesses = new Guesses(this.#services, this.#secret);
  }

  /** The one way to change a member's name, standing, blocks or devices, so that it takes effect everywhere at once. */
  revise<Result>(member: number, change: (transaction: Transaction) => Promise<Result>): Promise<Result> {
    return transact(this.#prisma, async (transaction) => {
      const result = await change(transaction);
      for (const module of this.modules) await module.memberChanged?.(transaction, member);
      this.#services.news.publish([`member:${member}`], transaction);
      return result;
    });
  }

  /** The one way in which sessions and program tokens end. `end` deletes their rows, and their devices lose their seats. */
  signOut(member: number, end: (transaction: Transaction) => Promise<unknown>): Promise<void> {
    return this.revise(member, async (transaction) => {
      await end(transaction);
      await voidUntracedTokens(transaction, member);
    });
  }

  async auth(request: FastifyRequest): Promise<Auth> {
    const { config } = this.#services;
    const origin = URL.parse(publicOrigin(config, request))?.origin;
    if (!origin) throw new RefusedError({ code: 'malformed', message: 'The Host header names no host.' });
    const { makeAuth } = await import('./auth.js');
    const auth =
      this.#auths.get(origin) ??
      makeAuth({ prisma: this.#prisma, secret: this.#secret, siteName: config.SITE_NAME, origin }).api;
    this.#auths.set(origin, auth);
    return auth;
  }

  /** Undefined for a guest. A cookie counts for nothing if another site's page has sent it, or it came in clear. */
  async caller(request: FastifyRequest): Promise<Caller | undefined> {
    const { config } = this.#services;
    if (!this.isOffered) return undefined;
    const token = bearerToken(request);
    if (token?.startsWith(TOKEN_PREFIX)) {
      requireSecureRequest(config, request);
      const where = { hash: nativeSha256(token), kind: 'token' };
      const member = await this.#prisma.memberSecret.findUnique({ where }).owner();
      if (member) return { member, device: where.hash, isProgram: true };
      throw new RefusedError({
        code: 'unauthorized',
        message: "That is no member's token. It may have been revoked.",
      });
    }
    if (!hasSessionCookie(request) || !isFromOwnPage(config, request) || !isSecureRequest(config, request))
      return undefined;
    const found = await (await this.auth(request)).getSession({
      headers: headersOf(request),
      query: { disableRefresh: true },
    });
    const member = found && (await this.#prisma.member.findUnique({ where: { id: found.user.id } }));
    return member ? { member, device: found.session.id, isProgram: false } : undefined;
  }

  /** A member or their program. */
  async require(request: FastifyRequest): Promise<Caller> {
    const caller = await this.caller(request);
    if (caller) return caller;
    requireSecureRequest(this.#services.config, request);
    requireOwnPage(this.#services.config, request);
    throw new RefusedError({ code: 'unauthorized', message: "Sign in first, or give a member's token." });
  }

  /** A member in person: a program plays, and does nothing to the account. */
  async requirePerson(request: FastifyRequest): Promise<Caller> {
    const caller = await this.require(request);
    if (!caller.isProgram) return caller;
    throw new RefusedError({ code: 'forbidden', message: "A program's token cannot manage the account." });
  }

  /** For what would outlast the session, so that a browser left open is not enough. */
  async requirePassword(request: FastifyRequest, reply: FastifyReply, password: string): Promise<Caller> {
    const caller = await this.requirePerson(request);
    await this.checkPassword(request, reply, caller.member, password);
    // The session may have ended while the password waited for its turn.
    return this.requirePerson(request);
  }

  /** Counts as a guess, and refuses a wrong one. Gives the stored hash that it fits. */
  async checkPassword(
    request: FastifyRequest,
    reply: FastifyReply,
    { id, number }: Member,
    password: string,
  ): Promise<string> {
    const hash = (await this.#prisma.memberLogin.findFirst({ where: { userId: id } }))?.password ?? '';
    await this.guesses.attempt(
      request,
      reply,
      number,
      async () => hash !== '' && verifyPassword({ hash, password }),
    );
    requireStillWaiting(reply);
    return hash;
  }

  /** The same seed gives the same codes, and the database alone does not. */
  codesFrom(seed: string): string[] {
    return deriveRecoveryCodes(this.#secret, seed);
  }

  /** The member who asks for a seat, or undefined for a guest. */
  async identify(request: FastifyRequest): Promise<Identity | undefined> {
    const caller = await this.caller(request);
    return caller && identityOf(caller);
  }

  /** The same for one who gives a seat up, which even a suspended member may. */
  async recognise(request: FastifyRequest): Promise<Identity | undefined> {
    const caller = await this.caller(request);
    return caller && playerOf(caller);
  }

  /** Those who have blocked this member, or whom they have blocked. */
  async keptApartFrom(member: number): Promise<number[]> {
    const blocks = await this.#prisma.block.findMany({ where: { OR: [{ member }, { blocked: member }] } });
    return blocks.map((block) => (block.member === member ? block.blocked : block.member));
  }

  async requireVoice(number: number): Promise<void> {
    const member = await this.#prisma.member.findUnique({ where: { number } });
    if (member && !member.silenced && !member.suspended) return;
    throw new RefusedError({
      code: 'silenced',
      message: `You cannot chat: ${member?.notice ?? 'the account is deleted.'}`,
    });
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
