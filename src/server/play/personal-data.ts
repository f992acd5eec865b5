// A match's record is signed, and keeps its players' names. Only the chat beside it can be erased.
import { SEATS } from '../../game/rules/index.js';
import { HOUR_MS } from '../../platform/time-units.js';
import { readInSteps } from '../accounts/index.js';
import { Prisma } from '../db/generated/client.js';
import { type Transaction, transact } from '../db/transaction.js';
import type { PlayContext } from './context.js';
import { seatsOf } from './own-seats.js';

/** The entries that are chat from a member's seats. Notes are stored as the JSON that was sent, in which these fields stand just so. */
const OWN_CHAT = Prisma.sql`entries.match = own.match AND seq IS NULL
  AND body LIKE '{"type":"chat",%' AND position('"seat":"' || own.seat || '"' IN body) > 0`;

/** For this long, a page is taken to be open on a match's result. */
const JUST_ENDED_MS = HOUR_MS;
/** The matches whose chat is erased in one transaction. */
const ERASED_AT_ONCE = 50;

export async function exportChat(context: PlayContext, member: number): Promise<object> {
  // A row for each match, with or without chat, so that a step reads only so many matches.
  const matches = await readInSteps(
    context,
    member,
    (after, take) => context.database.prisma.$queryRaw<{ match: number; lines: string[] }[]>`
      SELECT match, ARRAY(
        SELECT body FROM unnest(seats) AS seat, LATERAL (SELECT page.match, seat) AS own, entries
        WHERE ${OWN_CHAT} ORDER BY position) AS lines
      FROM (
        SELECT match, array_agg(seat) AS seats FROM ${seatsOf(member)} WHERE match > ${after}
        GROUP BY match ORDER BY match LIMIT ${take}) AS page
      ORDER BY match`,
    ({ match }) => match,
  );
  return {
    chat: matches.flatMap(({ match, lines }) => lines.map((body) => ({ match, ...JSON.parse(body) }))),
  };
}

/** Has the rooms of these matches look again at who holds their seats, and at their chat. */
async function recheck(
  { rooms }: PlayContext,
  transaction: Transaction,
  seats: Prisma.Sql,
): Promise<number[]> {
  // One row, since on the embedded database moves wait while this is read.
  const [{ matches }] = await transaction.$queryRaw<[{ matches: number[] }]>`
    SELECT ARRAY(SELECT match FROM ${seats}) AS matches`;
  await rooms.recheckAfter(transaction, matches);
  return matches;
}

export function recheckSeats(
  context: PlayContext,
  transaction: Transaction,
  member: number,
): Promise<unknown> {
  return recheck(context, transaction, seatsOf(member));
}

/** Tells the pages that may be open on a member's matches. */
export async function announceMatches({ clock, database, news }: PlayContext, member: number): Promise<void> {
  const shown = await database.prisma.$queryRaw<{ id: string }[]>`
    SELECT id FROM matches JOIN ${seatsOf(member)} ON own.match = number
    WHERE ended_at IS NULL OR ended_at > ${new Date(clock.now() - JUST_ENDED_MS)}`;
  if (shown.length > 0) news.publish(['lobby', ...shown.map(({ id }) => `match:${id}`)]);
}

/** Gives the matches of these seats. One that has begun goes on, so that deleting an account spares nobody a loss. */
async function eraseChatAt(
  context: PlayContext,
  transaction: Transaction,
  seats: Prisma.Sql,
): Promise<number[]> {
  await transaction.$executeRaw`UPDATE entries SET body = regexp_replace(body, '"text":".*$', '"text":""}')
    FROM ${seats} WHERE ${OWN_CHAT} AND body NOT LIKE '%,"text":""}'`;
  return recheck(context, transaction, seats);
}

/** This cannot wait for `eraseChat`: once the account is gone, nothing says whose these seats were. */
export function eraseAdoptedChat(
  context: PlayContext,
  transaction: Transaction,
  member: number,
): Promise<unknown> {
  const adopted = Prisma.sql`(SELECT match, seat FROM adoptions WHERE member = ${member}) AS own`;
  return eraseChatAt(context, transaction, adopted);
}

export async function eraseChat(context: PlayContext, member: number): Promise<void> {
  const { database, fairQueue } = context;
  for (const seat of SEATS)
    for (let after: number | undefined = 0; after !== undefined; ) {
      const page: Prisma.Sql = Prisma.sql`(SELECT number AS match, ${seat}::text AS seat FROM matches
        WHERE ${Prisma.raw(`${seat}_member`)} = ${member} AND number > ${after}
        ORDER BY number LIMIT ${ERASED_AT_ONCE}) AS own`;
      const matches = await fairQueue.run(`erase ${member}`, () =>
        transact(database.prisma, (transaction) => eraseChatAt(context, transaction, page)),
      );
      after = matches.length < ERASED_AT_ONCE ? undefined : Math.max(...matches);
    }
}
