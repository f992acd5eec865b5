// A feed is a table whose rows have a `place`: 1, 2, 3 and so on, in the order in which they became visible.
import { Prisma, type PrismaClient } from './generated/client.js';
import { lock, type Transaction } from './transaction.js';

export interface Feed<Item extends { readonly place: number }> {
  lastPlace(prisma: PrismaClient): Promise<number>;
  after(prisma: PrismaClient, place: number, limit: number): Promise<Item[]>;
}

export async function lastPlaceIn(transaction: Transaction, table: string): Promise<number> {
  const [{ last }] = await transaction.$queryRaw<[{ last: number }]>`
    SELECT coalesce(max(place), 0) AS last FROM ${Prisma.raw(table)}`;
  return last;
}

/**
 * Lets this transaction alone add to a feed, and gives the last place that is taken. Numbers from a sequence
 * would become visible out of order, and a reader would step over the late ones.
 */
export async function lockFeed(transaction: Transaction, table: string): Promise<number> {
  await lock(transaction, table);
  return lastPlaceIn(transaction, table);
}

/** How far a follower has read, and which node did the reading. */
export interface Cursor {
  readonly follower: string;
  readonly place: number;
  readonly node: string | null;
}

export async function readCursor(prisma: PrismaClient, follower: string): Promise<Cursor> {
  return (await prisma.cursor.findUnique({ where: { follower } })) ?? { follower, place: 0, node: null };
}

/** False if another node has moved it first. */
export async function moveCursor(transaction: Transaction, from: number, to: Cursor): Promise<boolean> {
  const moved = await transaction.$executeRaw`
    INSERT INTO cursors (follower, place, node) VALUES (${to.follower}, ${to.place}, ${to.node})
    ON CONFLICT (follower) DO UPDATE SET place = excluded.place, node = excluded.node WHERE cursors.place = ${from}`;
  return moved > 0;
}
