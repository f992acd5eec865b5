// Slows the guessing of passwords and recovery codes. The counts are in the database, so all nodes share them.
import { createHmac } from 'node:crypto';
import { normalizeIP } from '@fastify/rate-limit';
import { parse, serialize } from 'cookie';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { API, type Refusal, RefusedError } from '../../game/protocol/index.js';
import { matchesHash, nativeSha256 } from '../keys/secrets.js';
import type { Services } from '../services.js';
import { COOKIE_PREFIX } from './browser-request.js';

export const GUESS_WINDOW_MS = 15 * 60_000;
/** Wrong guesses in a window. Once an account has had its share, each source has one: the owner's still works. */
export const GUESSES = { fromAddress: 50, atAccountFromSource: 5, atAccount: 20 } as const;

export const WRONG_PASSWORD: Refusal = {
  code: 'wrong-password',
  message: 'That is not the password or code of this member.',
};

const KNOWN_FOR_SECONDS = 400 * 24 * 3600;

export class Guesses {
  readonly #services: Pick<Services, 'database' | 'clock'>;
  readonly #secret: string;

  constructor(services: Pick<Services, 'database' | 'clock'>, secret: string) {
    this.#services = services;
    this.#secret = secret;
  }

  /** A guess is counted before it is tried, so that a burst of them gains nothing, and taken back if it is right. */
  async attempt(
    request: FastifyRequest,
    reply: FastifyReply,
    member: number,
    isRight: () => Promise<boolean>,
  ): Promise<void> {
    const { name, mark } = this.#markOf(member);
    // A browser in which this member has signed in is a source of its own, even at a stranger's address.
    const isKnown = matchesHash(parse(request.headers.cookie ?? '')[name] ?? '', nativeSha256(mark));
    const source = isKnown ? `browser of ${member}` : normalizeIP(request.ip);
    const keys = [source, `${member} from ${source}`, `${member}`] as const;
    const [bySource = 0, byPair = 0, byAccount = 0] = await this.#count(keys, 1);
    const pairLimit = byAccount > GUESSES.atAccount && !isKnown ? 1 : GUESSES.atAccountFromSource;
    if (bySource > GUESSES.fromAddress || byPair > pairLimit) {
      await this.#count(keys, -1);
      const message = `Too many wrong attempts. Wait up to ${GUESS_WINDOW_MS / 60_000} minutes.`;
      throw new RefusedError({ code: 'rate-limited', message });
    }
    const wasRight = await isRight().catch(async (error) => {
      // A server that is too busy to try it has told the guesser nothing.
      await this.#count(keys, -1);
      throw error;
    });
    if (!wasRight) throw new RefusedError(WRONG_PASSWORD);
    await this.#count(keys, -1);
    this.markKnown(request, reply, member);
  }

  markKnown(request: FastifyRequest, reply: FastifyReply, member: number): void {
    const { name, mark } = this.#markOf(member);
    const options = { httpOnly: true, sameSite: 'strict', path: API, maxAge: KNOWN_FOR_SECONDS } as const;
    void reply.header(
      'set-cookie',
      serialize(name, mark, { ...options, secure: request.protocol === 'https' }),
    );
  }

  #markOf(member: number): { name: string; mark: string } {
    const mark = createHmac('sha256', this.#secret).update(`known browser of ${member}`).digest('hex');
    return { name: `${COOKIE_PREFIX}.known`, mark };
  }

  async #count(keys: readonly string[], step: number): Promise<number[]> {
    const now = this.#services.clock.now();
    // A window that ends later than this was opened before the clock was set back. Nodes may differ by a moment.
    const latest = now + GUESS_WINDOW_MS + 60_000;
    const rows = await this.#services.database.prisma.$queryRaw<{ key: string; count: number }[]>`
      INSERT INTO guesses (key, count, until) SELECT unnest(${keys}::text[]), ${step}::int, ${now + GUESS_WINDOW_MS}::float8
      ON CONFLICT (key) DO UPDATE SET
        count = excluded.count + CASE WHEN guesses.until > ${now}::float8 AND guesses.until <= ${latest}::float8 THEN guesses.count ELSE 0 END,
        until = CASE WHEN guesses.until > ${now}::float8 AND guesses.until <= ${latest}::float8 THEN guesses.until ELSE excluded.until END
      RETURNING key, count`;
    return keys.map((key) => rows.find((row) => row.key === key)?.count ?? 0);
  }
}
