// A match's record is signed, and keeps its players' names. Only the chat beside it can be erased.
import { Prisma } from '../db/generated/client.js';
import type { Transaction } from '../db/transaction.js';
import type { PlayContext } from './context.js';
import { seatsOf } from './own-seats.js';

/** The entries that are chat from a member's seats. Notes are stored as the JSON that was sent, in which these fields stand just so. */
const OWN_CHAT = Prisma.sql`entries.match = own.match AND seq IS NULL
  AND body LIKE '{"type":"chat",%' AND position('"seat":"' || own.seat || '"' IN body) > 0`;

/** For this long, a page is taken to be open on a match's result. */
const JUST_ENDED_MS = 3600_000;

export async function exportChat(transaction: Transaction, member: number): Promise<object> {
  const lines = await transaction.$queryRaw<{ match: number; body: string }[]>`
    SELECT own.match, body FROM ${seatsOf(member)}, entries WHERE ${OWN_CHAT} ORDER BY own.match, position`;
  return { chat: lines.map(({ match, body }) => ({ match, ...JSON.parse(body) })) };
}

/** Has the rooms of a member's matches look again at who holds their seats, and at their chat. */
export async function recheckSeats(
  { clock, news, rooms }: PlayContext,
  transaction: Transaction,
  member: number,
): Promise<void> {
  const rows = await transaction.$queryRaw<{ number: number; id: string; endedAt: Date | null }[]>`
    SELECT number, id, ended_at AS "endedAt" FROM matches JOIN ${seatsOf(member)} ON own.match = number`;
  await rooms.recheckAfter(
    transaction,
    rows.map(({ number }) => number),
  );
  const shown = rows.filter(({ endedAt }) => !endedAt || +endedAt > clock.now() - JUST_ENDED_MS);
  if (shown.length > 0) news.publish(['lobby', ...shown.map(({ id }) => `match:${id}`)], transaction);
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
