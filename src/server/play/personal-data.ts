// A match's record is signed, and keeps its players' names. Only the chat beside it can be erased.
import { readInSteps } from '../accounts/index.js';
import { Prisma } from '../db/generated/client.js';
import type { Transaction } from '../db/transaction.js';
import type { PlayContext } from './context.js';
import { seatsOf } from './own-seats.js';

/** The entries that are chat from a member's seats. Notes are stored as the JSON that was sent, in which these fields stand just so. */
const OWN_CHAT = Prisma.sql`entries.match = own.match AND seq IS NULL
  AND body LIKE '{"type":"chat",%' AND position('"seat":"' || own.seat || '"' IN body) > 0`;

/** For this long, a page is taken to be open on a match's result. */
const JUST_ENDED_MS = 3600_000;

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

/** Has the rooms of a member's matches look again at who holds their seats, and at their chat. */
export async function recheckSeats(
  { clock, news, rooms }: PlayContext,
  transaction: Transaction,
  member: number,
): Promise<void> {
  // One row, since on the embedded database moves wait while this is read.
  const [{ all, shown }] = await transaction.$queryRaw<[{ all: number[]; shown: string[] }]>`
    SELECT coalesce(array_agg(number), '{}') AS "all",
      coalesce(array_agg(id) FILTER (WHERE ended_at IS NULL OR ended_at > ${new Date(clock.now() - JUST_ENDED_MS)}), '{}') AS shown
    FROM matches JOIN ${seatsOf(member)} ON own.match = number`;
  await rooms.recheckAfter(transaction, all);
  if (shown.length > 0) news.publish(['lobby', ...shown.map((id) => `match:${id}`)], transaction);
}

/** A match that has begun goes on, so that deleting an account spares nobody a loss. */
export async function eraseChat(
  context: PlayContext,
  transaction: Transaction,
  member: number,
): Promise<void> {
  await transaction.$executeRaw`UPDATE entries SET body = regexp_replace(body, '"text":".*$', '"text":""}')
    FROM ${seatsOf(member)} WHERE ${OWN_CHAT} AND body NOT LIKE '%,"text":""}'`;
  await recheckSeats(context, transaction, member);
}
