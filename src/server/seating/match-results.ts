import { forfeit } from '../../game/match/attendance.js';
import { fold, winnerAtStake } from '../../game/match/index.js';
import type { MatchEvent } from '../../game/protocol/index.js';
import type { PrismaClient } from '../db/generated/client.js';
import type { Follower } from '../node/followers.js';
import type { MatchRow } from '../play/store/change.js';
import { summaryOf } from '../play/store/match-store.js';
import { type Conclusion, conclude } from './results.js';

/** Backing out before the dice are bound is free between friends, but would spare a paired player a loss. */
async function walkoverIn(prisma: PrismaClient, match: number): Promise<Partial<Conclusion>> {
  const where = { match, seq: { not: null } };
  const rows = await prisma.entry.findMany({ where, orderBy: { position: 'asc' }, select: { body: true } });
  try {
    const events: MatchEvent[] = rows.slice(0, -1).map(({ body }) => JSON.parse(body));
    const winner = winnerAtStake(fold(events), { winner: null, reason: 'cancelled' });
    return forfeit(winner ? [winner] : []);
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
