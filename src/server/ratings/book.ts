import { type RatingEntry, type ResultEntry, ratingSchema } from '../../api/ratings.js';
import type { ChainedEvent } from '../../game/protocol/index.js';
import { membersIn, RatingTable, resultIn } from '../../game/rating/table.js';
import { lastPlaceIn, lockFeed } from '../db/feed.js';
import type { PrismaClient } from '../db/generated/client.js';
import type { Transaction } from '../db/transaction.js';
import type { Follower } from '../node/followers.js';
import type { Ending } from '../play/index.js';
import { ENDINGS } from '../play/index.js';
import type { Services } from '../services.js';
import { addToRivalry, rivalryIn } from './rivalry.js';

/** The ratings of some members. */
export async function readTable(
  { rating }: Pick<Transaction, 'rating'>,
  members: readonly number[],
): Promise<RatingTable> {
  const rows = await rating.findMany({ where: { member: { in: [...members] } } });
  return new RatingTable(rows.map((row) => ratingSchema.parse(row)));
}

export function countEntries(transaction: Transaction): Promise<number> {
  return lastPlaceIn(transaction, 'rating_entries');
}

async function noteRivalry({ rivalry }: Transaction, entry: ResultEntry, table: RatingTable): Promise<void> {
  const match = rivalryIn(entry, table);
  if (!match) return;
  const where = { low_high: { low: match.low, high: match.high } };
  const sum = addToRivalry(await rivalry.findUnique({ where }), match);
  await rivalry.upsert({ where, create: sum, update: sum });
}

/** The one way in which a rating changes. The lock gives results and corrections one order. */
export async function enter(transaction: Transaction, entries: readonly RatingEntry[]): Promise<void> {
  if (entries.length === 0) return;
  let place = await lockFeed(transaction, 'rating_entries');
  const table = await readTable(transaction, entries.flatMap(membersIn));
  for (const entry of entries) {
    await transaction.ratingEntry.create({ data: { place: ++place, body: JSON.stringify(entry) } });
    if (entry.type === 'result') await noteRivalry(transaction, entry, table);
    for (const { row, point } of table.apply(entry, place)) {
      const { member, variant } = row;
      await transaction.rating.upsert({
        where: { member_variant: { member, variant } },
        create: row,
        update: row,
      });
      await transaction.ratingPoint.create({
        data: { member, variant, entry: place, ...point },
      });
    }
  }
}

/** Undefined where no rating changes. Rows that cannot be read are the audit's to report, and hold up no other. */
async function entryOf(
  prisma: PrismaClient,
  match: string,
  ending: Ending,
): Promise<ResultEntry | undefined> {
  const rows = await prisma.entry.findMany({
    where: { match: ending.match, seq: { gte: ending.seq - 1 } },
    orderBy: { position: 'asc' },
  });
  try {
    const [previous, last]: ChainedEvent[] = rows.map(({ body }) => JSON.parse(body));
    if (!previous || last?.hash !== ending.hash) return undefined;
    const entry = {
      type: 'result',
      match,
      number: ending.match,
      index: ending.place - 1,
      previous: previous.hash,
      ending: last,
    } as const;
    return resultIn(entry)?.winner ? entry : undefined;
  } catch {
    return undefined;
  }
}

export function ratedResults({ database: { prisma }, news }: Services): Follower<Ending> {
  return {
    feed: ENDINGS,
    name: 'ratings',
    batchSize: 50,
    async prepare(endings) {
      const rated = await prisma.match.findMany({
        where: { number: { in: endings.map(({ match }) => match) }, rated: true },
        select: { number: true, id: true },
      });
      const entries: ResultEntry[] = [];
      for (const ending of endings) {
        const id = rated.find(({ number }) => number === ending.match)?.id;
        const entry = id && (await entryOf(prisma, id, ending));
        if (entry) entries.push(entry);
      }
      return (transaction) => {
        news.publish(
          entries.map(({ match }) => `match:${match}`),
          transaction,
        );
        return enter(transaction, entries);
      };
    },
  };
}
