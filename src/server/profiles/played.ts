import { MEMBER_LIMITS, type Played } from '../../api/accounts.js';
import { SEATS } from '../../game/rules/index.js';
import type { DiceTally, Prisma, PrismaClient } from '../db/generated/client.js';
import { summariesOf } from '../play/index.js';

/** What anybody may see of a member: finished matches that were rated, or shown in the lobby. */
const PUBLIC: Prisma.MatchWhereInput = {
  state: 'ended',
  blackName: { not: null },
  OR: [{ rated: true }, { listed: true }],
};

export interface Selection {
  readonly member: number;
  readonly shownTo: 'anybody' | 'themselves';
  readonly before?: number | undefined;
}

/** A member's matches. Each seat is asked for apart, so that each query follows its index and stops early. */
export async function playedBy(
  prisma: PrismaClient,
  { member, shownTo, before }: Selection,
): Promise<Played> {
  const take = MEMBER_LIMITS.pageSize;
  const adopted =
    shownTo === 'anybody'
      ? []
      : await prisma.adoption.findMany({
          where: { member, match: { lt: before } },
          orderBy: { match: 'desc' },
          take,
        });
  const found: Played['matches'] = [];
  for (const seat of SEATS) {
    const own = { [`${seat}Member`]: member, number: { lt: before }, ...(shownTo === 'anybody' && PUBLIC) };
    const asGuest = adopted.filter((adoption) => adoption.seat === seat).map(({ match }) => match);
    const rows = [
      ...(await prisma.match.findMany({ where: own, orderBy: { number: 'desc' }, take })),
      ...(asGuest.length > 0 ? await prisma.match.findMany({ where: { number: { in: asGuest } } }) : []),
    ];
    found.push(...(await summariesOf(prisma, rows)).map((summary) => ({ ...summary, seat })));
  }
  const matches = found.sort((one, other) => other.number - one.number).slice(0, take);
  return { matches, next: matches[take - 1]?.number ?? null };
}

/** The member's own rolls in their latest public matches. */
export async function latestTallies(prisma: PrismaClient, member: number): Promise<DiceTally[]> {
  const take = MEMBER_LIMITS.diceMatches;
  const seats: { match: number; seat: string }[] = [];
  for (const seat of SEATS) {
    const where = { [`${seat}Member`]: member, ...PUBLIC };
    const rows = await prisma.match.findMany({
      where,
      select: { number: true },
      orderBy: { number: 'desc' },
      take,
    });
    seats.push(...rows.map(({ number }) => ({ match: number, seat })));
  }
  const latest = seats.sort((one, other) => other.match - one.match).slice(0, take);
  return prisma.$queryRaw`
    SELECT match, seat, outcomes, streaks, expected_streaks AS "expectedStreaks", uploads FROM dice_tallies
    JOIN unnest(${latest.map(({ match }) => match)}::int[], ${latest.map(({ seat }) => seat)}::text[]) AS own (match, seat)
    USING (match, seat)`;
}
