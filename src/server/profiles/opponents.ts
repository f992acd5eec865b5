import { challengeTermsSchema } from '../../api/matchmaking.js';
import type { Opponent } from '../../api/opponents.js';
import { DAY_MS } from '../../platform/time-units.js';
import { type Match, Prisma } from '../db/generated/client.js';
import type { Transaction } from '../db/transaction.js';
import type { PlayContext } from '../play/index.js';

const RECENT_MS = 90 * DAY_MS;
/** Of a member's matches in each seat, so that the query stops early. */
const LOOKED_AT = 500;
const SHOWN = 10;
const COLUMNS = Prisma.sql`number, variant, length, cube, clock, rated, white_bot, black_bot, winner, ended_at`;

type LastMatch = Pick<Match, 'variant' | 'length' | 'cube' | 'clock' | 'rated'> & {
  readonly opponent: number;
};

/** The last match against each member whom this one has lately played in person, the latest first. */
export function lastMatches(
  { clock }: PlayContext,
  transaction: Transaction,
  member: number,
): Promise<LastMatch[]> {
  return transaction.$queryRaw`
    SELECT opponent, variant, length, cube, clock, rated FROM (
      SELECT DISTINCT ON (opponent) * FROM (
        (SELECT black_member AS opponent, ${COLUMNS} FROM matches WHERE white_member = ${member} ORDER BY number DESC LIMIT ${LOOKED_AT})
        UNION ALL
        (SELECT white_member AS opponent, ${COLUMNS} FROM matches WHERE black_member = ${member} ORDER BY number DESC LIMIT ${LOOKED_AT})
      ) AS played
      WHERE opponent <> ${member} AND NOT white_bot AND NOT black_bot AND winner IS NOT NULL
        AND ended_at > ${new Date(clock.now() - RECENT_MS)}
      ORDER BY opponent, number DESC
    ) AS latest ORDER BY number DESC`;
}

/** Those whom the member could invite again. Being online does not change the order, so no row moves under a finger. */
export async function recentOpponents(context: PlayContext, member: number): Promise<Opponent[]> {
  const { prisma } = context.database;
  const matches = await lastMatches(context, prisma, member);
  const others = await prisma.member.findMany({
    where: {
      number: {
        in: matches.map(({ opponent }) => opponent),
        notIn: await context.members.keptApartFrom(member),
      },
      suspended: false,
    },
    select: { number: true, name: true, presence: true },
  });
  return matches
    .flatMap((match) =>
      others.filter(({ number }) => number === match.opponent).map((other) => ({ ...other, match })),
    )
    .slice(0, SHOWN)
    .map(({ number, name, presence, match }) => ({
      number,
      name,
      online: Boolean(presence?.until),
      terms: challengeTermsSchema.parse(match),
    }));
}
