import type { FastifyReply, FastifyRequest } from 'fastify';
import { LRUCache } from 'lru-cache';
import { RefusedError } from '../../game/protocol/index.js';
import type { Member, PrismaClient } from '../db/generated/client.js';
import { bearerToken, publicOrigin } from '../http/context.js';
import { isSecureRequest, requireSecureRequest } from '../http/secure-request.js';
import { nativeSha256 } from '../keys/secrets.js';
import type { Eraser, Identity, Membership } from '../membership.js';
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
import { SeatTokens } from './seat-tokens.js';
import { deriveRecoveryCodes, TOKEN_PREFIX } from './secrets.js';

export interface Caller {
  readonly member: Member;
  /** The id of a browser's session, or the hash of a program's token. */
  readonly device: string;
  readonly isProgram: boolean;
}

/** Without `PUBLIC_URL` a site is known by several origins, such as its address and `localhost`. */
const ORIGINS_KEPT = 16;

export function requireInGoodStanding({ suspended, notice }: Member): void {
  if (suspended)
    throw new RefusedError({ code: 'suspended', message: `An admin has suspended this account: ${notice}` });
}

/** Who is asking, and what they may do. */
export class Members implements Membership {
  readonly isOffered = true;
  readonly guesses: Guesses;
  readonly seats: SeatTokens;
  readonly erasers: Eraser[] = [];
  readonly #services: Omit<Services, 'membership'>;
  readonly #prisma: PrismaClient;
  readonly #secret: string;
  readonly #auths = new LRUCache<string, Auth>({ max: ORIGINS_KEPT });

  /** Undefined where the operator has turned members off. */
  static of({ membership }: Services): Members | undefined {
    return membership instanceof Members ? membership : undefined;
  }

  constructor(services: Omit<Services, 'membership'>, secret: string) {
    this.#services = services;
    this.#prisma = services.database.prisma;
    this.#secret = secret;
    this.guesses = new Guesses(services, secret);
    this.seats = new SeatTokens(services);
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

  async identify(request: FastifyRequest): Promise<Identity | undefined> {
    const caller = await this.caller(request);
    return caller && identityOf(caller);
  }

  async recognise(request: FastifyRequest): Promise<Identity | undefined> {
    const caller = await this.caller(request);
    return caller && playerOf(caller);
  }

  onDeletion(eraser: Eraser): void {
    this.erasers.push(eraser);
  }

  async requireMayMeet(members: readonly number[]): Promise<void> {
    if (members.length === 0) return;
    const among = { in: [...members] };
    const able = await this.#prisma.member.count({
      where: { number: among, suspended: false, blocks: { none: { blocked: among } } },
    });
    // One answer for a block, a suspension and a deleted account, so that it does not tell who has blocked whom.
    if (able < new Set(members).size)
      throw new RefusedError({ code: 'blocked', message: 'These two players cannot be seated together.' });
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
