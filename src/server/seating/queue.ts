import type { Paired, Waiting, Wish } from '../../api/matchmaking.js';
import { termsSchema } from '../../api/pairings.js';
import { refused, type SeatedPlayer } from '../../game/protocol/index.js';
import { SEATS, type Seat } from '../../game/rules/index.js';
import type { Identity } from '../accounts/index.js';
import type { Pairing, Prisma, PrismaClient } from '../db/generated/client.js';
import { lock, type Transaction, transact } from '../db/transaction.js';
import { readTable } from '../ratings/index.js';
import { runningRated } from './admission.js';
import { UNFORESEEABLE, usualDice } from './dice.js';
import { type NewPairing, newPairing } from './order.js';
import { INVITATION, QUEUE } from './owners.js';
import type { SeatingContext } from './seating.js';
import { conclude, PAIRING_JOB, withoutMatch } from './store.js';
import { seatTokenIn } from './tokens.js';

/**
 * One who has not been heard from for this long is offered to nobody. A while later they lose their place,
 * unless they can be called.
 */
export const SEEKING_MS = 12_000;
const PLACE_KEPT_MS = 30_000;
const NOTED_EVERY_MS = SEEKING_MS / 3;
export const SIT_DOWN_MS = 60_000;
/** For one who must first be called. */
const COME_BACK_MS = 2 * SIT_DOWN_MS;
/** How far apart two ratings may be, at once and for each second that the one who came first has waited. */
export const REACH = { atOnce: 100, eachSecond: 10 } as const;
const LOOKED_AT = 8;

const VACANT = { state: 'waiting', blackTokenHash: null } as const;

export interface Seeker extends SeatedPlayer {
  /** Stands for one person: `member:NUMBER`, or `guest:` and the hash of their token. */
  readonly ref: string;
  readonly identity?: Identity;
}

type Ranked = Pick<Pairing, 'rating' | 'createdAt'>;

/** The nearest in rating that is within reach, and of equals the one who has waited longest. */
export function chooseOpponent<Other extends Ranked>(
  own: Ranked,
  others: readonly Other[],
  now: number,
): Other | undefined {
  const gapTo = ({ rating }: Other): number => Math.abs((rating ?? 0) - (own.rating ?? 0));
  const reachTo = ({ createdAt }: Other): number =>
    REACH.atOnce + (REACH.eachSecond * (now - Math.min(+createdAt, +own.createdAt))) / 1000;
  return others
    .filter((other) => gapTo(other) <= reachTo(other))
    .sort((one, other) => gapTo(one) - gapTo(other) || +one.createdAt - +other.createdAt)[0];
}

function isPresent(now: number): Prisma.PairingWhereInput {
  return { whiteSeenAt: { gt: now - SEEKING_MS } };
}

/** Only the place of one who can be called is kept for this long. */
function isAway(now: number): Prisma.PairingWhereInput {
  return { whiteSeenAt: { lte: now - PLACE_KEPT_MS }, checkInBy: { gt: new Date(now) } };
}

function isFor({ variant, length, rated }: Wish, row: Pairing): boolean {
  return row.variant === variant && row.length === length && row.rated === rated;
}

/** Who seeks a game takes an open seat if one suits, and otherwise opens a pairing and waits at it. */
export class Queue {
  readonly #context: SeatingContext;
  readonly #prisma: PrismaClient;

  constructor(context: SeatingContext) {
    this.#context = context;
    this.#prisma = context.database.prisma;
  }

  /**
   * Null while there is nobody. One who has been paired is given that pairing until it is over.
   * A repeat leaves a search for another game alone, or two devices would replace each other's without end.
   */
  async seek(seeker: Seeker, wish: Wish, isRepeat = false): Promise<Paired | null> {
    let own = await this.#pairingOf(this.#prisma, seeker);
    if (!own?.blackTokenHash) {
      if (isRepeat && own && !isFor(wish, own))
        throw refused('not-now', 'You have since asked for another game, and that search goes on.');
      await this.#look(seeker, wish, own);
      own = await this.#pairingOf(this.#prisma, seeker);
    }
    if (!own?.blackTokenHash) return null;
    const token = await seatTokenIn(this.#context, own, seatIn(own, seeker), seeker.identity);
    return { pairing: own.id, token, ...(!isFor(wish, own) && { isForOtherWish: true }) };
  }

  /** Goes on with a search that is under way, and begins none. */
  async keep(seeker: Seeker): Promise<void> {
    const own = await this.#pairingOf(this.#prisma, seeker);
    if (!own || own.blackTokenHash) return;
    await this.#look(
      { ...seeker, name: own.whiteName },
      { ...termsSchema.parse(own), rated: own.rated },
      own,
    );
  }

  /** Also turns down an opponent, if the match has not begun. A program speaks only for its own seats. */
  async leave({ ref, identity }: Seeker): Promise<void> {
    for (const seat of SEATS) {
      const where = { state: 'waiting', owner: { in: [QUEUE, INVITATION] }, [`${seat}Ref`]: ref };
      for (const row of await this.#prisma.pairing.findMany({ where }))
        if (!identity?.bot || row[`${seat}Bot`]) await this.#context.seating.leave(row, seat);
    }
  }

  /** How many people seek each game. */
  async waiting(): Promise<Waiting[]> {
    const groups = await this.#prisma.pairing.groupBy({
      by: ['variant', 'length', 'rated'],
      where: { ...VACANT, owner: QUEUE, whiteBot: false },
      orderBy: { length: 'asc' },
      _count: true,
    });
    return groups.map(({ _count: count, ...wish }) => ({ ...wish, count }) as Waiting);
  }

  /** The search or match that this seeker is in. A running rated match counts, however it came about. */
  async #pairingOf(transaction: Transaction, { ref, bot, member }: Seeker): Promise<Pairing | undefined> {
    const owner = { in: [QUEUE, INVITATION] };
    const rated = member && !bot ? await runningRated(transaction, member) : [];
    const OR = [{ owner, whiteRef: ref, whiteBot: bot }, { owner, blackRef: ref, blackBot: bot }, ...rated];
    const rows = await transaction.pairing.findMany({
      where: { state: { not: 'ended' }, OR },
      orderBy: { number: 'asc' },
    });
    for (const row of rows) {
      // A pairing learns of its match's end a moment later.
      const isOver =
        row.match && (await transaction.match.count({ where: { id: row.match, state: 'ended' } }));
      if (!isOver) return row;
    }
    return undefined;
  }

  async #look(seeker: Seeker, wish: Wish, earlier: Pairing | undefined): Promise<void> {
    const { clock, drains, jobs, seating } = this.#context;
    await drains.requireNone();
    const now = clock.now();
    const goesOn = earlier !== undefined && isFor(wish, earlier);
    const fresh = goesOn ? undefined : await this.#newSearch(seeker, wish);
    const own = fresh ?? earlier;
    const present = own && ((await this.#nearestSeeker(own, isPresent(now))) ?? (await this.#openTable(own)));
    const open = present ?? (own && (await this.#nearestSeeker(own, isAway(now))));
    if (goesOn && now - (earlier.whiteSeenAt ?? 0) >= NOTED_EVERY_MS) {
      const data = { whiteSeenAt: now, checkInBy: new Date(now + PLACE_KEPT_MS) };
      await this.#prisma.pairing.updateMany({ where: { id: earlier.id, ...VACANT }, data });
      // One who was away has come back, and their deadline is now sooner.
      if (earlier.checkInBy > data.checkInBy)
        await jobs.schedule(this.#prisma, PAIRING_JOB, [earlier.id], +data.checkInBy);
    }
    if (goesOn && !open) return;

    await transact(this.#prisma, async (transaction) => {
      // Otherwise two tabs could each be given an opponent, or two seekers take each other's seats.
      await lock(transaction, QUEUE);
      const latest = await this.#pairingOf(transaction, seeker);
      if (latest?.id !== earlier?.id || latest?.blackTokenHash) return;
      const deadline = now + (present ? SIT_DOWN_MS : COME_BACK_MS);
      const isSeated = open && (await seating.take(transaction, open, seeker, deadline));
      if (earlier && (isSeated || fresh))
        await conclude(this.#context, transaction, [withoutMatch(this.#context, earlier.id)]);
      if (fresh && !isSeated) await seating.open(transaction, fresh);
    });
  }

  async #newSearch(seeker: Seeker, { variant, length, rated }: Wish): Promise<NewPairing> {
    const { member } = seeker;
    const row = newPairing(this.#context, {
      owner: QUEUE,
      terms: { variant, length, rated, listed: rated },
      white: { ...seeker, isPresent: true },
      black: { vacant: 'open' },
      deadline: this.#context.clock.now() + PLACE_KEPT_MS,
    });
    await this.#context.seating.vet(row);
    const rating =
      rated && member ? (await readTable(this.#prisma, [member])).get(member, variant).rating : 0;
    return { ...row, rating };
  }

  /** The open seats at this game, opposite somebody whom the seeker may meet. Programs meet only programs. */
  async #suitable(own: Omit<Pairing, 'number'>): Promise<Prisma.PairingWhereInput> {
    const { variant, length, rated, whiteBot, whiteMember: member } = own;
    const avoided = member === null ? [] : [member, ...(await this.#context.members.keptApartFrom(member))];
    const OR = [{ whiteMember: null }, { whiteMember: { notIn: avoided } }];
    return { ...VACANT, variant, length, rated, whiteBot, OR };
  }

  /** Looks at the few next above and below in rating, which the index gives however many are waiting. */
  async #nearestSeeker(
    own: Omit<Pairing, 'number'>,
    among: Prisma.PairingWhereInput,
  ): Promise<Pairing | undefined> {
    const now = this.#context.clock.now();
    const rating = own.rating ?? 0;
    const where = { ...(await this.#suitable(own)), ...among, owner: QUEUE };
    const next = (range: Prisma.FloatNullableFilter, order: Prisma.SortOrder): Promise<Pairing[]> =>
      this.#prisma.pairing.findMany({
        where: { ...where, whiteRef: { not: own.whiteRef }, rating: range },
        orderBy: { rating: order },
        take: LOOKED_AT,
      });
    return chooseOpponent(
      own,
      [...(await next({ gte: rating }, 'asc')), ...(await next({ lt: rating }, 'desc'))],
      now,
    );
  }

  /** A table in the lobby whose host is there. The seeker has asked for neither weaker dice nor a public chat. */
  async #openTable(own: Omit<Pairing, 'number'>): Promise<Pairing | undefined> {
    const { config, rooms } = this.#context;
    const dice = { in: [...UNFORESEEABLE, usualDice(config, false)] };
    const where = {
      ...(await this.#suitable(own)),
      owner: INVITATION,
      listed: true,
      privateChat: true,
      dice,
    };
    for (const row of await this.#prisma.pairing.findMany({
      where,
      orderBy: { number: 'desc' },
      take: LOOKED_AT,
    })) {
      const room = await rooms.get(row.match ?? '').catch(() => undefined);
      if (await room?.isHostWaiting()) return row;
    }
    return undefined;
  }
}

function seatIn(row: Pairing, { ref, member }: Seeker): Seat {
  return row.whiteRef === ref || (member && row.whiteMember === member) ? 'white' : 'black';
}
