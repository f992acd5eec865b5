import type { FastifyReply, FastifyRequest } from 'fastify';
import { retentionMs } from '../../api/retention.js';
import { sha256Hex } from '../../game/dice/index.js';
import { DAY_MS } from '../../platform/time-units.js';
import type { Member, MemberSession } from '../db/generated/client.js';
import type { Transaction } from '../db/transaction.js';
import { publicOrigin } from '../http/context.js';
import { matchesHash, randomToken } from '../keys/secrets.js';
import type { Services } from '../services.js';
import { readCookie, setCookie } from './browser-request.js';
import type { SiteSecret } from './site-secret.js';

export const SESSION_MS = retentionMs('session');
const COOKIE = 'fairgammon.session_token';
const LONGEST_USER_AGENT = 300;

/** A browser's cookie is a token and its signature. It outlives the session, so that its end can be told to the browser. */
export class Sessions {
  readonly #services: Services;
  readonly #secret: SiteSecret;

  constructor(services: Services, secret: SiteSecret) {
    this.#services = services;
    this.#secret = secret;
  }

  /** Gives the token for `setCookie`, which is for after the commit. */
  async create(transaction: Transaction, request: FastifyRequest, member: number): Promise<string> {
    const [token, now] = [randomToken(), this.#services.clock.now()];
    await transaction.memberSession.create({
      data: {
        id: randomToken(16),
        tokenHash: sha256Hex(token),
        member,
        ipAddress: request.ip,
        userAgent: request.headers['user-agent']?.slice(0, LONGEST_USER_AGENT) ?? '',
        createdAt: new Date(now),
        expiresAt: new Date(now + SESSION_MS),
      },
    });
    return token;
  }

  hasCookie(request: FastifyRequest): boolean {
    return readCookie(request, this.#cookieName(request)) !== '';
  }

  async find(request: FastifyRequest): Promise<(MemberSession & { owner: Member }) | null> {
    const { clock, database } = this.#services;
    const [token, signature] = this.#read(request);
    if (!matchesHash(signature, sha256Hex(await this.#secret.sign(token, 'base64')))) return null;
    const session = await database.prisma.memberSession.findUnique({
      where: { tokenHash: sha256Hex(token), expiresAt: { gt: new Date(clock.now()) } },
      include: { owner: true },
    });
    // Prisma reads the owner in a second statement, and the account may be deleted between the two.
    return session?.owner ? session : null;
  }

  /** Gives the session of this request its full life again, at most once a day. */
  async prolong(reply: FastifyReply, id: string): Promise<void> {
    const { clock, database } = this.#services;
    const end = clock.now() + SESSION_MS;
    const { count } = await database.prisma.memberSession.updateMany({
      where: { id, expiresAt: { lt: new Date(end - DAY_MS) } },
      data: { expiresAt: new Date(end) },
    });
    if (count > 0) await this.setCookie(reply, this.#read(reply.request)[0]);
  }

  async setCookie(reply: FastifyReply, token: string): Promise<void> {
    this.#write(reply, `${token}.${await this.#secret.sign(token, 'base64')}`);
  }

  clearCookie(reply: FastifyReply): void {
    this.#write(reply, '');
  }

  #cookieName(request: FastifyRequest): string {
    return publicOrigin(this.#services.config, request).startsWith('https:') ? `__Secure-${COOKIE}` : COOKIE;
  }

  #read(request: FastifyRequest): [token: string, signature: string] {
    const [token = '', signature = ''] = readCookie(request, this.#cookieName(request)).split('.');
    return [token, signature];
  }

  #write(reply: FastifyReply, value: string): void {
    const name = this.#cookieName(reply.request);
    setCookie(reply, { name, value, path: '/', sameSite: 'lax', secure: name !== COOKIE });
  }
}
