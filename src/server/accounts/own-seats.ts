import { Prisma } from '../db/generated/client.js';
import type { Transaction } from '../play/store/endings.js';

/** The seats that are the member's, as rows of `match` and `seat` under the name `own`. */
export function seatsOf(member: number): Prisma.Sql {
  return Prisma.sql`(SELECT number AS match, 'white' AS seat FROM matches WHERE white_member = ${member}
    UNION SELECT number, 'black' FROM matches WHERE black_member = ${member}
    UNION SELECT match, seat FROM adoptions WHERE member = ${member}) AS own`;
}

/** The entries that are chat from those seats. Notes are stored as the JSON that was sent, in which these fields stand just so. */
export const OWN_CHAT = Prisma.sql`entries.match = own.match AND seq IS NULL
  AND body LIKE '{"type":"chat",%' AND position('"seat":"' || own.seat || '"' IN body) > 0`;

export async function matchesOf(transaction: Transaction, member: number): Promise<number[]> {
  const rows = await transaction.$queryRaw<{ match: number }[]>`SELECT match FROM ${seatsOf(member)}`;
  return rows.map(({ match }) => match);
}
