import { termsSchema } from '../../api/pairings.js';
import { forfeit, PRESENCE_MS, rule } from '../../game/match/attendance.js';
import { RefusedError, refused } from '../../game/protocol/index.js';
import { AWAY_MS } from '../../game/protocol/limits.js';
import { bySeat, SEATS, type Seat } from '../../game/rules/index.js';
import type { Pairing, PrismaClient } from '../db/generated/client.js';
import { lock, type Transaction, transact } from '../db/transaction.js';
import { randomToken } from '../keys/secrets.js';
import { afterDrains, isOpenEnded } from '../node/drains.js';
import { openMatch, type PlayContext } from '../play/index.js';
import { isPassing, objectionTo, requireAdmission, requireTerms } from './admission.js';
import { scheduleCalls } from './calls.js';
import { blackColumns, EMPTY_SEAT, type Entrant, type NewPairing, occupy, playerAt } from './order.js';
import { CHALLENGE, INVITATION, isArranged, isFriendly, QUEUE } from './owners.js';
import { addPairings, changePairing, conclude, PAIRING_JOB, withoutMatch } from './store.js';
import { sealTokens, tokensOf } from './tokens.js';
import { matchOf, type PairingRow, WITH_RESULT } from './views.js';

/** Players say every few seconds that they are there, and most of that need not be written down. */
const NOTED_EVERY_MS = PRESENCE_MS / 6;
/** If the node that decided on a match has not stored it by then, any other does. */
const STARTING_MS = 3000;

interface Times {
  readonly now: number;
  readonly deadline: number;
  readonly isDraining: boolean;
  /** A drain has taken some of the time in which the players could sit down. */
  readonly isHeldUp: boolean;
  /** An earlier check-in does not count: whoever left during a drain was told that it would cost nothing. */
  readonly countsFrom: number;
}

export interface SeatingContext extends PlayContext {
  readonly seating: Seating;
}

/** Takes every pairing to its match, or to a result without one. It keeps nothing in memory. */
export class Seating {
  readonly #context: PlayContext;
  readonly #prisma: PrismaClient;

  constructor(context: PlayContext) {
    this.#context = context;
    this.#prisma = context.database.prisma;
  }

  /** With an owner, another's pairing is as absent as one that never was. */
  async find(id: string, owner?: string): Promise<PairingRow> {
    const row = await this.#prisma.pairing.findUnique({ where: { id, owner }, ...WITH_RESULT });
    if (!row) throw refused('not-found', 'There is no such pairing.');
    return row;
  }

  /** Refuses a pairing that could not be opened. */
  async vet(row: NewPairing, transaction: Transaction = this.#prisma): Promise<void> {
    requireTerms(this.#context.config, row);
    await this.#context.drains.requireNone(transaction);
    await requireAdmission(transaction, row, 'white');
  }

  async open(transaction: Transaction, row: NewPairing): Promise<void> {
    await this.vet(row, transaction);
    await addPairings(this.#context, transaction, [row]);
    if (row.owner === CHALLENGE) await scheduleCalls(this.#context, transaction, row.id);
  }

  /** Gives the vacant seat to a player, who has until the deadline to sit down. Gives nothing if another was quicker. */
  async take(
    transaction: Transaction,
    row: Pairing,
    entrant: Entrant,
    deadline: number,
  ): Promise<Pairing | undefined> {
    const { clock, drains, jobs, sealer } = this.#context;
    await drains.requireNone(transaction);
    const { id } = row;
    const black = occupy(entrant, clock.now());
    await requireAdmission(transaction, { ...row, ...blackColumns(black) }, 'black');
    const data = {
      ...blackColumns(black),
      sealedTokens: sealTokens(sealer, id, { ...tokensOf(sealer, row), black: black.token }),
      checkInBy: new Date(deadline),
      // Whoever was waiting has yet to see this opponent.
      whiteSeenAt: null,
    };
    const taken = await changePairing(
      this.#context,
      transaction,
      { id, state: 'waiting', blackTokenHash: null },
      data,
    );
    if (taken) await jobs.schedule(transaction, PAIRING_JOB, [id], deadline);
    if (taken && !entrant.isPresent) await scheduleCalls(this.#context, transaction, id);
    return taken;
  }

  /** Sits a player down. Gives the match's id, or null while they must wait. */
  async checkIn(id: string, token: string): Promise<string | null> {
    const row = await this.find(id);
    const { seat } = await this.#context.members.seats.require(token, row);
    await this.advance(row.state === 'waiting' ? await this.#sit(row, seat) : row);
    const latest = await this.find(id);
    if (latest.result?.match !== null) return matchOf(latest);
    const message = `This pairing has ended without a match: ${latest.result.reason}.`;
    throw refused('match-over', message);
  }

  /** Does nothing once the match has begun. One who only held the seat of an open table leaves that standing. */
  async leave(row: Pairing, seat: Seat): Promise<void> {
    if (row.match === null) await this.#end(row);
    else if (seat === 'black') await this.#vacate(row);
    else await this.#withdraw(row);
  }

  /** Only before its match: a host that could void a running one could choose who wins. */
  async cancel(id: string, owner: string): Promise<PairingRow> {
    const found = await this.find(id, owner);
    await this.advance(found);
    await this.#end(found);
    const row = await this.find(id);
    if (row.result?.reason === 'cancelled') return row;
    throw new RefusedError(
      row.result
        ? { code: 'match-over', message: `This pairing has already ended: ${row.result.reason}.` }
        : { code: 'match-running', message: 'The match has begun. Only an admin can abort it.' },
    );
  }

  async advanceById(id: string): Promise<number | undefined> {
    const row = await this.#prisma.pairing.findUnique({ where: { id } });
    return row ? this.advance(row) : undefined;
  }

  /** Takes every step that is due, and says when the pairing must be looked at again. */
  async advance(row: Pairing): Promise<number | undefined> {
    if (row.state === 'starting') return void (await this.#storeMatch(row));
    if (row.state === 'playing' && row.owner === INVITATION) await this.#keepApartIfBarred(row);
    if (row.state !== 'waiting') return undefined;
    const { now, deadline, isDraining, isHeldUp, countsFrom } = await this.timesOf(row);
    // The host of an invitation waits at the board, and not here.
    const seenAt = { white: row.match === null ? row.whiteSeenAt : now, black: row.blackSeenAt };
    for (const seat of SEATS.filter((either) => row[`${either}Name`] !== null)) {
      if ((seenAt[seat] ?? 0) < countsFrom) seenAt[seat] = null;
      const objection = await objectionTo(this.#prisma, row, seat);
      if (!objection) continue;
      if (isArranged(row) || isPassing(objection)) seenAt[seat] = null;
      else return this.#turnAway(row, seat);
    }
    if (row.match !== null && row.blackTokenHash === null) return undefined;
    // Players who chose each other can do so again. An arranged match waits.
    if (isDraining && !isArranged(row)) return void (await this.leave(row, 'black'));

    // One that was open from the start stays so, even if the clock has been set back since.
    const opensAt = row.opensAt > row.createdAt ? +row.opensAt : Math.min(+row.opensAt, now);
    const ruling = rule({ opensAt, deadline, seenAt }, now);
    if (ruling.type === 'wait') return now < opensAt ? opensAt : deadline;
    if (ruling.type === 'forfeit') {
      if (row.match !== null) await this.#vacate(row);
      else if (isHeldUp) await this.#forfeit(row, undefined);
      else if (!(await this.#keepPlace(row, now)))
        await this.#forfeit(row, isArranged(row) ? ruling.came : []);
      return this.advanceById(row.id);
    }
    if (isDraining) return Math.max(deadline, now + PRESENCE_MS);
    const starting = await this.#decideToStart(row);
    return starting ? this.advance(starting) : this.advanceById(row.id);
  }

  /** Nobody could check in while the server was down, so the deadline moves by that long. A drain moves it too. */
  async timesOf(row: Pairing): Promise<Times> {
    const { clock, drains, uptime } = this.#context;
    const opensAt = +row.opensAt;
    const spans = await drains.since(opensAt);
    await uptime.settle();
    const now = clock.now();
    const window = { opensAt, deadline: +row.checkInBy + uptime.downtimeSince(opensAt, now) };
    const holding = isArranged(row) ? spans : [];
    return {
      now,
      isDraining: spans.some(isOpenEnded),
      ...afterDrains(holding, window, now),
      countsFrom: Math.min(holding.at(-1)?.endedAt ?? 0, now),
    };
  }

  async #sit(row: Pairing, seat: Seat): Promise<Pairing> {
    const objection = await objectionTo(this.#prisma, row, seat);
    if (objection && (isArranged(row) || isPassing(objection))) throw new RefusedError(objection);
    const seenAt = `${seat}SeenAt` as const;
    const { now, deadline, countsFrom } = await this.timesOf(row);
    const notedAt = row[seenAt] ?? 0;
    if (now >= deadline || (notedAt >= countsFrom && now - notedAt < NOTED_EVERY_MS)) return row;
    const where = { id: row.id, state: 'waiting', blackTokenHash: row.blackTokenHash };
    const [seen = row] = await this.#prisma.pairing.updateManyAndReturn({ where, data: { [seenAt]: now } });
    return seen;
  }

  /** The match's id is chosen here, so that any node can then store that match, and only once. */
  #decideToStart(row: Pairing): Promise<Pairing | undefined> {
    const { clock, jobs } = this.#context;
    const where = { id: row.id, state: 'waiting', blackTokenHash: row.blackTokenHash } as const;
    return transact(this.#prisma, async (transaction) => {
      if (row.rated) {
        // Two matches of one member, about to start on two nodes, would not see each other.
        await lock(transaction, 'rated matches');
        for (const seat of SEATS) if (await objectionTo(transaction, row, seat)) return undefined;
      }
      const data = { state: 'starting', match: row.match ?? randomToken(16) };
      const [starting] = await transaction.pairing.updateManyAndReturn({ where, data });
      if (starting) await jobs.schedule(transaction, PAIRING_JOB, [row.id], clock.now() + STARTING_MS);
      return starting;
    });
  }

  /** Opens the match with both players, or brings the second to one that an invitation has opened. */
  async #storeMatch(row: Pairing): Promise<void> {
    const { store, config, rooms } = this.#context;
    const [id, terms] = [row.match ?? '', termsSchema.parse(row)];
    const seats = bySeat((seat) => ({ ...playerAt(row, seat), tokenHash: row[`${seat}TokenHash`] ?? '' }));
    if (row.inviteHash !== null) await (await rooms.get(id)).join(seats.black);
    else if (!(await store.find(id))) {
      if (!config.DICE_SCHEMES.includes(terms.dice)) return this.#end(row, { state: 'starting' });
      const { listed, rated, occasion } = row;
      const allowsRematch = !rated && !isArranged(row);
      rooms.roomOf(
        await openMatch(this.#context, {
          id,
          ...terms,
          ...seats,
          listed,
          rated,
          occasion,
          allowsRematch,
          isFriendly: isFriendly(row),
        }),
      );
    }
    await changePairing(this.#context, this.#prisma, { id: row.id, state: 'starting' }, { state: 'playing' });
  }

  /** At an open table the guest goes first, since it may be only the two together who are barred. */
  async #turnAway(row: Pairing, seat: Seat): Promise<number | undefined> {
    const hasGuest = row.match !== null && row.blackTokenHash !== null;
    await this.leave(row, hasGuest ? 'black' : seat);
    return hasGuest ? this.advanceById(row.id) : undefined;
  }

  /** Friends may take a week to meet after one has accepted, and until then they have not sat down. */
  async #keepApartIfBarred(row: Pairing): Promise<void> {
    for (const seat of SEATS) if (await objectionTo(this.#prisma, row, seat)) return this.#withdraw(row);
  }

  async #withdraw({ id }: Pairing): Promise<void> {
    await (await this.#context.rooms.get(id)).withdraw('One of the players can no longer play this match.');
  }

  async #vacate({ id, blackTokenHash }: Pairing): Promise<void> {
    const where = { id, state: 'waiting', blackTokenHash } as const;
    await changePairing(this.#context, this.#prisma, where, {
      ...blackColumns(EMPTY_SEAT),
      sealedTokens: null,
    });
  }

  /** Puts off the end of a search whose seeker has gone but can be called, and says whether it did. */
  async #keepPlace(
    { id, owner, whiteRef, whiteBot, whiteSeenAt, blackTokenHash }: Pairing,
    now: number,
  ): Promise<boolean> {
    const until = (whiteSeenAt ?? 0) + AWAY_MS;
    const isSeeking = owner === QUEUE && blackTokenHash === null && !whiteBot && now < until;
    if (!isSeeking || !(await this.#context.push.reaches(whiteRef ?? ''))) return false;
    const where = { id, state: 'waiting', blackTokenHash, whiteSeenAt } as const;
    await changePairing(this.#context, this.#prisma, where, { checkInBy: new Date(until) });
    return true;
  }

  /**
   * Unless somebody has come on another node meanwhile, or the deadline has been put off. Without `came` it is
   * called off: nobody can tell whether a player would have been there but for a drain.
   */
  #forfeit(row: Pairing, came: readonly Seat[] | undefined): Promise<void> {
    const { checkInBy, whiteSeenAt, blackSeenAt } = row;
    return this.#end(row, { state: 'waiting', checkInBy, whiteSeenAt, blackSeenAt }, came && forfeit(came));
  }

  async #end(
    { id }: Pairing,
    still?: Parameters<typeof conclude>[3],
    outcome?: Parameters<typeof withoutMatch>[2],
  ): Promise<void> {
    const conclusion = withoutMatch(this.#context, id, outcome);
    await transact(this.#prisma, (transaction) => conclude(this.#context, transaction, [conclusion], still));
  }
}
