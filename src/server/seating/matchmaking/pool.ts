import type { Paired, Seek } from '../../../api/matchmaking.js';
import { RefusedError, type SeatedPlayer, seatSchema } from '../../../game/protocol/index.js';
import { Prisma, type PrismaClient, type Seeker } from '../../db/generated/client.js';
import type { RouteContext } from '../../http/context.js';
import type { Identity } from '../../membership.js';
import { readTable } from '../../ratings/book.js';
import { diceFor } from '../../ratings/settings.js';
import { callOff, pairedIn, pairingFor } from './arrange.js';

/** One who has not asked for this long is offered to nobody. */
export const SEEKING_MS = 12_000;
export const SIT_DOWN_MS = 60_000;
const NOTED_EVERY_MS = SEEKING_MS / 3;
/** A tab in the background asks once a minute, and keeps its place. */
const PLACE_KEPT_MS = 90_000;
const FORGOTTEN_MS = 24 * 3600 * 1000;
/** How far apart two ratings may be, at once and for each second that the one who came first has waited. */
export const REACH = { atOnce: 100, eachSecond: 10 } as const;
const LOOKED_AT = 8;

export interface Person extends SeatedPlayer {
  readonly id: string;
  readonly identity?: Identity;
}

/** The nearest in rating that is within reach, and of equals the one who has waited longest. */
export function chooseOpponent<Other extends Pick<Seeker, 'rating' | 'since'>>(
  own: Other,
  others: readonly Other[],
  now: number,
): Other | undefined {
  const gapTo = ({ rating }: Other): number => Math.abs(rating - own.rating);
  const reachTo = ({ since }: Other): number =>
    REACH.atOnce + (REACH.eachSecond * (now - Math.min(since, own.since))) / 1000;
  return others
    .filter((other) => gapTo(other) <= reachTo(other))
    .sort((one, other) => gapTo(one) - gapTo(other) || one.since - other.since)[0];
}

/** A member and their program have one row between them, but the program may not sit where a person is expected. */
function isFor({ bot }: Person, { pool }: Seeker): boolean {
  return !bot || pool.endsWith('bots');
}

/** Pairs those who ask for a game. It keeps nothing in memory, and whoever asks does the looking. */
export class Pool {
  readonly #context: RouteContext;
  readonly #prisma: PrismaClient;

  constructor(context: RouteContext) {
    this.#context = context;
    this.#prisma = context.database.prisma;
  }

  /** Null while there is nobody. One who has been paired is given that pairing until it is over. */
  async seek(person: Person, wish: Seek): Promise<Paired | null> {
    const earlier = await this.#prisma.seeker.findUnique({ where: { id: person.id } });
    const standing = earlier && (await this.#pairingOf(earlier, person, wish));
    if (standing) return isFor(person, earlier) ? standing : null;
    const own = await this.#enter(person, wish, earlier);
    const opponent = own && chooseOpponent(own, await this.#neighboursOf(own), own.seenAt);
    if (opponent) await this.#pair(opponent, own, wish, person.bot);
    const now = await this.#prisma.seeker.findUnique({ where: { id: person.id } });
    return now && isFor(person, now) ? this.#pairingOf(now, person, wish) : null;
  }

  /** Also turns down a pairing that has no match yet. */
  async leave(id: string): Promise<void> {
    const [row] = await this.#prisma.$queryRaw<
      Pick<Seeker, 'pairing'>[]
    >`DELETE FROM seekers WHERE id = ${id} RETURNING pairing`;
    await callOff(this.#context, row?.pairing ?? null);
  }

  async tidy(): Promise<void> {
    const now = this.#context.clock.now();
    await this.#prisma.seeker.deleteMany({
      where: {
        OR: [{ pairing: null, seenAt: { lt: now - PLACE_KEPT_MS } }, { seenAt: { lt: now - FORGOTTEN_MS } }],
      },
    });
  }

  async #pairingOf({ pairing: id, seat }: Seeker, { identity }: Person, wish: Seek): Promise<Paired | null> {
    const pairing = id && (await this.#prisma.pairing.findUnique({ where: { id } }));
    if (!pairing || pairing.state === 'ended') return null;
    // A pairing learns of its match's end a moment later.
    const match = pairing.match && (await this.#context.store.find(pairing.match));
    if (match && match.state === 'ended') return null;
    const paired = await pairedIn(this.#context, pairing, seatSchema.parse(seat), identity);
    const isWished = (['variant', 'length', 'rated'] as const).every((term) => pairing[term] === wish[term]);
    return isWished ? paired : { ...paired, isForOtherWish: true };
  }

  /** Undefined if another request has changed this person's row meanwhile. */
  async #enter(
    { id, name, bot, member }: Person,
    wish: Seek,
    earlier: Seeker | null,
  ): Promise<Seeker | undefined> {
    const { variant, length, rated } = wish;
    if (rated && !member)
      throw new RefusedError({ code: 'unauthorized', message: 'Only members play rated matches.' });
    diceFor(this.#context, rated);
    const now = this.#context.clock.now();
    const pool = [variant, length, rated ? 'rated' : 'unrated', bot ? 'bots' : 'people'].join(' ');
    const goesOn = earlier?.pool === pool && earlier.pairing === null;
    if (goesOn && now - earlier.seenAt < NOTED_EVERY_MS) return { ...earlier, seenAt: now };

    const rating =
      rated && member ? (await readTable(this.#prisma, [member])).get(member, variant).rating : 0;
    const data = {
      id,
      pool,
      name,
      member: member ?? null,
      rating,
      since: goesOn ? earlier.since : now,
      seenAt: now,
      pairing: null,
      seat: null,
    };
    const { count } = earlier
      ? await this.#prisma.seeker.updateMany({ where: { id, pairing: earlier.pairing }, data })
      : await this.#prisma.seeker.createMany({ data: [data], skipDuplicates: true });
    return count > 0 ? data : undefined;
  }

  /** The few next above and below in rating, which the index gives whatever the pool's size. */
  #neighboursOf({ id, pool, rating, member, seenAt }: Seeker): Promise<Seeker[]> {
    const fit = Prisma.sql`SELECT id, name, member, rating, since FROM seekers
      WHERE pool = ${pool} AND pairing IS NULL AND id <> ${id} AND seen_at > ${seenAt - SEEKING_MS}::float8
      AND NOT EXISTS (SELECT FROM blocks WHERE blocks.member = seekers.member AND blocked = ${member}::int)
      AND NOT EXISTS (SELECT FROM blocks WHERE blocks.member = ${member}::int AND blocked = seekers.member)`;
    return this.#prisma.$queryRaw`(${fit} AND rating >= ${rating}::float8 ORDER BY rating LIMIT ${LOOKED_AT})
      UNION ALL (${fit} AND rating < ${rating}::float8 ORDER BY rating DESC LIMIT ${LOOKED_AT})`;
  }

  /** Both or neither, and only if both are still free. Rows are locked in one order, so two nodes cannot deadlock. */
  async #pair(white: Seeker, black: Seeker, { variant, length, rated }: Seek, bot: boolean): Promise<void> {
    const playerOf = ({ name, member }: Seeker): SeatedPlayer => ({ name, bot, member: member ?? undefined });
    const players = { white: playerOf(white), black: playerOf(black) };
    const data = pairingFor(
      this.#context,
      { variant, length, rated, clock: 'standard' },
      players,
      SIT_DOWN_MS,
    );
    await this.#prisma.$transaction(async (transaction) => {
      const free = await transaction.$queryRaw<unknown[]>`SELECT id FROM seekers
        WHERE id IN (${white.id}, ${black.id}) AND pool = ${black.pool} AND pairing IS NULL ORDER BY id FOR UPDATE`;
      if (free.length < 2) return;
      await transaction.pairing.createMany({ data: [data] });
      await transaction.seeker.update({ where: { id: white.id }, data: { pairing: data.id, seat: 'white' } });
      await transaction.seeker.update({ where: { id: black.id }, data: { pairing: data.id, seat: 'black' } });
    });
  }
}
