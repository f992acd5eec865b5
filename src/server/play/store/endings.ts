import { type Feed, lockFeed } from '../../db/feed.js';
import type { PrismaClient } from '../../db/generated/client.js';
import { transact } from '../../db/transaction.js';

/** That a match has ended, with the `seq` and `hash` of its last event. */
export interface Ending {
  readonly place: number;
  readonly match: number;
  readonly seq: number;
  readonly hash: string;
  /** `lapsed` if nobody took the second seat, and `cleared` once such a match has been deleted. */
  readonly kind: 'played' | 'lapsed' | 'cleared';
}

const PLACED_AT_ONCE = 5000;

/** An ending gets its place only after it is committed, so that no move waits for the feed's lock. */
async function placeEndings(prisma: PrismaClient): Promise<number> {
  const [{ last, isWaiting }] = await prisma.$queryRaw<[{ last: number; isWaiting: boolean }]>`
    SELECT coalesce(max(place), 0) AS last, EXISTS (SELECT FROM endings WHERE place IS NULL) AS "isWaiting" FROM endings`;
  if (!isWaiting) return last;
  return transact(prisma, async (transaction) => {
    const taken = await lockFeed(transaction, 'endings');
    const placed = await transaction.$executeRaw`
      UPDATE endings SET place = ${taken} + waiting.rank
      FROM (SELECT match, row_number() OVER (ORDER BY match) AS rank FROM endings WHERE place IS NULL
        ORDER BY match LIMIT ${PLACED_AT_ONCE}) AS waiting
      WHERE endings.match = waiting.match`;
    return taken + placed;
  });
}

export const ENDINGS: Feed<Ending> = {
  lastPlace: placeEndings,
  after: (prisma, place, limit) =>
    prisma.$queryRaw`SELECT place, match, seq, hash, kind FROM endings WHERE place > ${place} ORDER BY place LIMIT ${limit}`,
};
