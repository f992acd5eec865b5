import { Prisma, type PrismaClient } from '../../db/generated/client.js';

export type Transaction = Prisma.TransactionClient;

/** That a match has ended, with the `seq` and `hash` of its last event. */
export interface Ending {
  readonly place: number;
  readonly match: number;
  readonly seq: number;
  readonly hash: string;
}

const PLACING_LOCK = 72707370;
const PLACED_AT_ONCE = 5000;
/** At a stricter level, one who has waited for a lock would not see what its holder did. */
const READ_COMMITTED = { isolationLevel: Prisma.TransactionIsolationLevel.ReadCommitted };

/**
 * Gives new endings their places, and says which place is the last. Numbers drawn by the commits themselves
 * would become visible out of order, and a cursor would step over the late ones.
 */
export async function placeEndings(prisma: PrismaClient): Promise<number> {
  const [{ last, isWaiting }] = await prisma.$queryRaw<[{ last: number; isWaiting: boolean }]>`
    SELECT coalesce(max(place), 0) AS last, EXISTS (SELECT FROM endings WHERE place IS NULL) AS "isWaiting" FROM endings`;
  if (!isWaiting) return last;
  const [, placed] = await prisma.$transaction(
    [
      prisma.$executeRaw`SELECT pg_advisory_xact_lock(${PLACING_LOCK})`,
      prisma.$executeRaw`
        UPDATE endings SET place = (SELECT coalesce(max(place), 0) FROM endings) + waiting.rank
        FROM (SELECT match, row_number() OVER (ORDER BY match) AS rank FROM endings WHERE place IS NULL
          ORDER BY match LIMIT ${PLACED_AT_ONCE}) AS waiting
        WHERE endings.match = waiting.match`,
    ],
    READ_COMMITTED,
  );
  return last + placed;
}

export function endingsAfter(prisma: PrismaClient, place: number, limit: number): Promise<Ending[]> {
  return prisma.$queryRaw`SELECT place, match, seq, hash FROM endings WHERE place > ${place} ORDER BY place LIMIT ${limit}`;
}

export interface Cursor {
  readonly follower: string;
  readonly place: number;
  readonly node: string | null;
}

export async function readCursor(prisma: PrismaClient, follower: string): Promise<Cursor> {
  return (await prisma.cursor.findUnique({ where: { follower } })) ?? { follower, place: 0, node: null };
}

/** Moves a cursor and runs `effects` in one transaction, unless another node has moved it first. */
export function moveCursor(
  prisma: PrismaClient,
  from: number,
  { follower, place, node }: Cursor,
  effects: (transaction: Transaction) => Promise<unknown>,
): Promise<void> {
  return prisma.$transaction(async (transaction) => {
    const moved = await transaction.$executeRaw`
      INSERT INTO cursors (follower, place, node) VALUES (${follower}, ${place}, ${node})
      ON CONFLICT (follower) DO UPDATE SET place = excluded.place, node = excluded.node WHERE cursors.place = ${from}`;
    if (moved > 0) await effects(transaction);
  }, READ_COMMITTED);
}
