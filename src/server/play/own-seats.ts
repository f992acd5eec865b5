import { Prisma } from '../db/generated/client.js';

/** The seats that are the member's, as rows of `match` and `seat` under the name `own`. */
export function seatsOf(member: number): Prisma.Sql {
  return Prisma.sql`(SELECT number AS match, 'white' AS seat FROM matches WHERE white_member = ${member}
    UNION SELECT number, 'black' FROM matches WHERE black_member = ${member}
    UNION SELECT match, seat FROM adoptions WHERE member = ${member}) AS own`;
}
