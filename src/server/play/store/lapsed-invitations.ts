import { retentionMs } from '../../../api/retention.js';
import type { AccountsContext } from '../../accounts/index.js';
import { transact } from '../../db/transaction.js';
import type { Sweep } from '../../node/sweep.js';

/**
 * Deletes the matches that nobody joined. Each keeps its ending, because a place in that feed must never be given
 * twice, and because the audit would otherwise take its number for a gap.
 */
export function lapsedInvitations({ database, members }: AccountsContext): Sweep {
  return (now, limit) =>
    transact(database.prisma, async (transaction) => {
      // The mark on the ending is not trusted alone: a match with a second player is evidence.
      const deleted = await transaction.$queryRaw<{ number: number }[]>`
        DELETE FROM matches WHERE number = ANY(ARRAY(
          SELECT number FROM endings JOIN matches ON number = match
          WHERE kind = 'lapsed' AND black_name IS NULL AND ended_at < ${new Date(now - retentionMs('invitation'))}
          ORDER BY match LIMIT ${limit}))
        RETURNING number`;
      const matches = deleted.map(({ number }) => number);
      if (matches.length > 0) {
        const where = { match: { in: matches } };
        await transaction.entry.deleteMany({ where });
        await transaction.ending.updateMany({ where, data: { kind: 'cleared' } });
        for (const module of members.modules) await module.forgetMatches?.(transaction, matches);
      }
      return { count: matches.length };
    });
}
