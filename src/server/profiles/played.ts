import { MEMBER_LIMITS, type Played } from '../../api/accounts.js';
import { SEATS } from '../../game/rules/index.js';
import type { Prisma, PrismaClient } from '../db/generated/client.js';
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
  readonly take?: number;
}

/** A member's matches. Each seat is asked for apart, so that each query follows its index and stops early. */
export async function playedBy(
  prisma: PrismaClient,
  { member, shownTo, before, take = MEMBER_LIMITS.pageSize }: Selection,
): Promise<Played> {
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
