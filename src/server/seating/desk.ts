import { type Outcome, termsSchema } from '../../api/pairings.js';
import { forfeit, PRESENCE_MS, rule } from '../../game/match/attendance.js';
import { RefusedError } from '../../game/protocol/index.js';
import { bySeat } from '../../game/rules/index.js';
import type { PrismaClient } from '../db/generated/client.js';
import type { RouteContext } from '../http/context.js';
import { requireSeat } from '../membership.js';
import { newMatchId, openMatch } from '../play/authority/open-match.js';
import { conclude } from './results.js';
import { matchOf, type PairingRow, WITH_RESULT } from './rows.js';

/** Players ask every few seconds, and most of that need not be written down. */
const NOTED_EVERY_MS = PRESENCE_MS / 6;
/** If the node that chose a match's id has not stored the match by then, any other does. */
const OPENING_MS = 3000;
const SWEPT_AT_ONCE = 200;

const CANCELLED = { winner: null, reason: 'cancelled' } as const;

/**
 * Where players check in: takes a pairing to its match, or to a result without one. It keeps nothing in memory.
 * Each step is one conditional write, so any number of nodes may take it at once, or die after it.
 */
export class Desk {
  readonly #context: RouteContext;
  readonly #prisma: PrismaClient;

  constructor(context: RouteContext) {
    this.#context = context;
    this.#prisma = context.database.prisma;
  }

  /** With an owner, another's pairing is as absent as one that never was. */
  async find(id: string, owner?: string): Promise<PairingRow> {
    const row = await this.#prisma.pairing.findUnique({ where: { id, owner }, ...WITH_RESULT });
    if (!row) throw new RefusedError({ code: 'not-found', message: 'There is no such pairing.' });
    return row;
  }

  /** Gives the match's id, or null while the player must wait. */
  async checkIn(id: string, token: string): Promise<string | null> {
    let row = await this.find(id);
    const { seat } = await requireSeat(this.#context.membership, token, row);
    const seenAt = `${seat}SeenAt` as const;
    const { now, deadline } = await this.#timesOf(row);
    if (row.state === 'waiting' && now < deadline && now - (row[seenAt] ?? 0) >= NOTED_EVERY_MS) {
      await this.#prisma.pairing.updateMany({ where: { id, state: 'waiting' }, data: { [seenAt]: now } });
      row = await this.find(id);
    }
    row = await this.#advance(row);
    if (row.result?.match === null) {
      const message = `This pairing has ended without a match: ${row.result.reason}.`;
      throw new RefusedError({ code: 'match-over', message });
    }
    return matchOf(row);
  }

  /** Only before its match: a host that could void a running one could choose who wins. */
  async cancel(id: string, owner: string): Promise<PairingRow> {
    await this.#endWithoutMatch(await this.#advance(await this.find(id, owner)), CANCELLED, {
      state: 'waiting',
    });
    const row = await this.find(id);
    if (row.result?.reason === CANCELLED.reason) return row;
    throw new RefusedError(
      row.result
        ? { code: 'match-over', message: `This pairing has already ended: ${row.result.reason}.` }
        : { code: 'match-running', message: 'The match has begun. Only an admin can abort it.' },
    );
  }

  /** Looks at the pairings whose time has come. */
  async sweep(): Promise<void> {
    const { clock, log } = this.#context;
    const due = await this.#prisma.pairing.findMany({
      where: { dueAt: { lte: clock.now() } },
      orderBy: { dueAt: 'asc' },
      take: SWEPT_AT_ONCE,
      ...WITH_RESULT,
    });
    for (const row of due) {
      await this.#advance(row).catch((err) =>
        log.warn({ err, pairing: row.id }, 'a pairing could not go on'),
      );
    }
  }

  /** Nobody could check in while the server was down, so the deadline moves by that long. */
  async #timesOf({ opensAt, checkInBy }: PairingRow): Promise<{ now: number; deadline: number }> {
    const { clock, uptime } = this.#context;
    await uptime.settle();
    const now = clock.now();
    return { now, deadline: +checkInBy + uptime.downtimeSince(+opensAt, now) };
  }

  /** Takes every step that is due, and gives the pairing as it then stands. */
  async #advance(row: PairingRow): Promise<PairingRow> {
    if (row.dueAt === null) return row;
    if (row.match !== null) await this.#openMatch(row, row.match);
    else if (!(await this.#judgeAttendance(row))) return row;
    return this.#advance(await this.find(row.id));
  }

  /** False while there is only waiting to do. */
  async #judgeAttendance(row: PairingRow): Promise<boolean> {
    const { id, whiteSeenAt, blackSeenAt } = row;
    const { now, deadline } = await this.#timesOf(row);
    const ruling = rule(
      { opensAt: +row.opensAt, deadline, seenAt: { white: whiteSeenAt, black: blackSeenAt } },
      now,
    );
    switch (ruling.type) {
      case 'wait':
        if ((row.dueAt ?? 0) <= now)
          await this.#prisma.pairing.updateMany({
            where: { id, state: 'waiting' },
            data: { dueAt: deadline },
          });
        return false;
      case 'start':
        // Unless a player has deleted their account meanwhile, which takes their check-in back.
        await this.#prisma.pairing.updateMany({
          where: { id, state: 'waiting', whiteSeenAt: { not: null }, blackSeenAt: { not: null } },
          data: { state: 'playing', match: newMatchId(), dueAt: now + OPENING_MS },
        });
        return true;
      case 'forfeit':
        // Unless somebody has checked in on another node meanwhile, or the deadline has been put off.
        await this.#endWithoutMatch(row, forfeit(ruling.came), {
          state: 'waiting',
          checkInBy: row.checkInBy,
          whiteSeenAt,
          blackSeenAt,
        });
        return true;
    }
  }

  async #openMatch(row: PairingRow, id: string): Promise<void> {
    const { store, config, rooms } = this.#context;
    const terms = termsSchema.parse(row);
    if (!(await store.find(id))) {
      if (!config.DICE_SCHEMES.includes(terms.dice)) {
        return this.#endWithoutMatch(row, CANCELLED, { state: 'playing' });
      }
      const seats = bySeat((seat) => ({
        name: row[`${seat}Name`],
        bot: row[`${seat}Bot`],
        member: row[`${seat}Member`] ?? undefined,
        tokenHash: row[`${seat}TokenHash`],
      }));
      rooms.roomOf(
        await openMatch(this.#context, {
          id,
          ...terms,
          ...seats,
          listed: row.listed,
          rated: row.rated,
          occasion: row.occasion ?? undefined,
          allowsRematch: false,
        }),
      );
    }
    await this.#prisma.pairing.updateMany({ where: { id: row.id }, data: { dueAt: null } });
  }

  async #endWithoutMatch(
    { id: pairing }: PairingRow,
    outcome: Pick<Outcome, 'winner' | 'reason'>,
    still: Parameters<typeof conclude>[2],
  ): Promise<void> {
    const endedAt = new Date(this.#context.clock.now());
    const conclusion = { ...outcome, pairing, match: null, score: bySeat(() => 0), endedAt };
    await this.#prisma.$transaction((transaction) => conclude(transaction, [conclusion], still));
  }
}
