import { advance, diceWait, type MatchState, seatOnClock } from '../../match/index.js';
import type { MatchEvent } from '../../protocol/index.js';
import { SEATS, type Seat } from '../../rules/index.js';
import type { Follower } from '../../server/node/followers.js';
import type { PrismaClient } from '../../store/generated/client.js';
import type { MatchRow } from '../../store/matches/change.js';
import { summaryOf } from '../../store/matches/match-store.js';
import { forfeit } from './attendance.js';
import { type Conclusion, conclude } from './results.js';

/** Who cancelled a match, or let its set-up run out. */
function defaultersIn(events: readonly MatchEvent[]): readonly Seat[] {
  const resignation = events.find((event) => event.type === 'match-resigned');
  if (resignation) return [resignation.seat];
  const state = events.slice(0, -1).reduce<MatchState | undefined>(advance, undefined);
  const late = state && seatOnClock(state);
  return late ? [late] : ((state && diceWait(state)?.from) ?? SEATS);
}

/** Backing out before the dice are bound is free between friends, but would spare a paired player a loss. */
async function walkoverIn(prisma: PrismaClient, match: number): Promise<Partial<Conclusion>> {
  const where = { match, seq: { not: null } };
  const rows = await prisma.entry.findMany({ where, orderBy: { position: 'asc' }, select: { body: true } });
  try {
    const defaulters = defaultersIn(rows.map(({ body }) => JSON.parse(body)));
    return forfeit(SEATS.filter((seat) => !defaulters.includes(seat)));
  } catch {
    // Damaged rows blame nobody, and must not hold up the results behind them.
    return {};
  }
}

async function conclusionOf(prisma: PrismaClient, pairing: string, row: MatchRow): Promise<Conclusion> {
  const { id: match, winner, endReason, score } = summaryOf(row);
  const walkover = endReason === 'cancelled' ? await walkoverIn(prisma, row.number) : {};
  const endedAt = row.endedAt ?? row.createdAt;
  return { pairing, match, winner, reason: endReason ?? 'aborted', score, endedAt, ...walkover };
}

/** Gives a pairing its result when its match has ended. */
export function matchResults(prisma: PrismaClient): Follower {
  return {
    name: 'pairing-results',
    batchSize: 200,
    async prepare(endings) {
      const paired = await prisma.$queryRaw<{ pairing: string; number: number }[]>`
        SELECT pairings.id AS pairing, matches.number FROM matches JOIN pairings ON pairings.match = matches.id
        WHERE matches.number = ANY(${endings.map(({ match }) => match)}::int[]) ORDER BY matches.ended_at`;
      const conclusions: Conclusion[] = [];
      for (const { pairing, number } of paired) {
        const row = await prisma.match.findUniqueOrThrow({ where: { number } });
        conclusions.push(await conclusionOf(prisma, pairing, row));
      }
      return (transaction) => conclude(transaction, conclusions, { state: 'playing' });
    },
  };
}
