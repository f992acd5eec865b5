// Slows the guessing of passwords and recovery codes. The buckets are in the database, so all nodes share them.
import type { FastifyReply } from 'fastify';
import { sha256Hex } from '../../game/dice/index.js';
import { API, refused } from '../../game/protocol/index.js';
import { lock, type Transaction, transact } from '../db/transaction.js';
import { addressOf } from '../http/context.js';
import { matchesHash } from '../keys/secrets.js';
import { perMinutes, TokenBucket } from '../node/token-bucket.js';
import type { Services } from '../services.js';
import { readCookie, setCookie } from './browser-request.js';
import type { SiteSecret } from './site-secret.js';

const MINUTES = 15;
/** Wrong guesses in that time. Once an account has had its share, each source has one: the owner's still works. */
export const GUESSES = { fromAddress: 50, atAccountFromSource: 5, atAccount: 20 } as const;

const KNOWN_COOKIE = 'fairgammon.known';

interface Guesser {
  readonly member: number;
  /** A browser in which this member has signed in is a source of its own, even at a stranger's address. */
  readonly isKnown: boolean;
  readonly address: string;
}

type Buckets = Record<keyof typeof GUESSES, TokenBucket>;

function keysOf({ member, isKnown, address }: Guesser): Record<keyof Buckets, string> {
  const source = isKnown ? `browser of ${member}` : address;
  return { fromAddress: source, atAccountFromSource: `${member} from ${source}`, atAccount: `${member}` };
}

function requireGuessLeft(buckets: Buckets, { isKnown }: Guesser, now: number): void {
  const { fromAddress, atAccountFromSource, atAccount } = buckets;
  const needed = atAccount.left(now) < 1 && !isKnown ? GUESSES.atAccountFromSource : 1;
  if (fromAddress.left(now) >= 1 && atAccountFromSource.left(now) >= needed) return;
  throw refused('rate-limited', `Too many wrong attempts. Wait up to ${MINUTES} minutes.`);
}

export class Guesses {
  readonly #services: Pick<Services, 'database' | 'clock'>;
  readonly #secret: SiteSecret;

  constructor(services: Pick<Services, 'database' | 'clock'>, secret: SiteSecret) {
    this.#services = services;
    this.#secret = secret;
  }

  /**
   * Only a wrong guess counts. The limit is looked at again once a guess has been tried, and past it a right one
   * is refused just as a wrong one is. So a burst of guesses learns no more than the same guesses one by one.
   */
  async attempt(reply: FastifyReply, member: number, isRight: () => Promise<boolean>): Promise<void> {
    const { clock, database } = this.#services;
    const mark = readCookie(reply.request, KNOWN_COOKIE);
    const isKnown = matchesHash(mark, sha256Hex(await this.#markOf(member)));
    const guesser = { member, isKnown, address: addressOf(reply.request) };
    // A flood is refused before it can queue for its hash.
    requireGuessLeft(await this.#read(database.prisma, guesser), guesser, clock.now());
    const wasRight = await isRight();
    await this.#judge(guesser, wasRight);
    if (!wasRight) throw refused('wrong-password', 'That is not the password or code of this member.');
    await this.markKnown(reply, member);
  }

  async markKnown(reply: FastifyReply, member: number): Promise<void> {
    const [value, secure] = [await this.#markOf(member), reply.request.protocol === 'https'];
    setCookie(reply, { name: KNOWN_COOKIE, value, path: API, sameSite: 'strict', secure });
  }

  #markOf(member: number): Promise<string> {
    return this.#secret.sign(`known browser of ${member}`, 'hex');
  }

  async #read({ guess }: Transaction, guesser: Guesser): Promise<Buckets> {
    const keys = keysOf(guesser);
    const rows = await guess.findMany({ where: { key: { in: Object.values(keys) } } });
    const bucket = (name: keyof Buckets): TokenBucket =>
      new TokenBucket(
        perMinutes(GUESSES[name], MINUTES),
        rows.find(({ key }) => key === keys[name]),
      );
    return {
      fromAddress: bucket('fromAddress'),
      atAccountFromSource: bucket('atAccountFromSource'),
      atAccount: bucket('atAccount'),
    };
  }

  #judge(guesser: Guesser, wasRight: boolean): Promise<void> {
    const { clock, database } = this.#services;
    return transact(database.prisma, async (transaction) => {
      await lock(transaction, 'guesses');
      const buckets = await this.#read(transaction, guesser);
      requireGuessLeft(buckets, guesser, clock.now());
      if (wasRight) return;
      for (const bucket of Object.values(buckets)) bucket.spend(clock.now());
      for (const [name, key] of Object.entries(keysOf(guesser))) {
        const { spent, refillsAt } = buckets[name as keyof Buckets];
        const update = { spent, refillsAt };
        await transaction.guess.upsert({ where: { key }, create: { key, ...update }, update });
      }
    });
  }
}
