// What the site keeps about one member outside its public records, in whichever capability's tables: to hand over, and to erase.
import { SEATS } from '../../rules/index.js';
import { type Member, Prisma, type PrismaClient } from '../../store/generated/client.js';
import { playedBy } from './played.js';
import type { Played } from './protocol.js';

const FORMAT = { format: 'fairgammon-member', version: 1 } as const;
/** What stands where a deleted member's name stood. */
const ERASED = '…';

/** The seats that are the member's, as rows of `match` and `seat`. */
function seatsOf({ number }: Member): Prisma.Sql {
  return Prisma.sql`(SELECT number AS match, 'white' AS seat FROM matches WHERE white_member = ${number}
    UNION SELECT number, 'black' FROM matches WHERE black_member = ${number}
    UNION SELECT match, seat FROM adoptions WHERE member = ${number}) AS own`;
}

/** Notes are stored as the JSON that was sent, in which these fields stand just so. */
const OWN_CHAT = Prisma.sql`entries.match = own.match AND seq IS NULL
  AND body LIKE '{"type":"chat",%' AND position('"seat":"' || own.seat || '"' IN body) > 0`;

export async function personalData(prisma: PrismaClient, member: Member): Promise<Record<string, unknown>> {
  const { id, number } = member;
  const matches: Played['matches'] = [];
  for (let before: number | null | undefined; before !== null; ) {
    const page = await playedBy(prisma, { member: number, shownTo: 'themselves', before });
    matches.push(...page.matches);
    before = page.next;
  }
  const account = await prisma.member.findUnique({
    where: { id },
    omit: { id: true, nameKey: true, image: true, email: true, emailVerified: true },
    include: {
      sessions: { select: { createdAt: true, expiresAt: true, ipAddress: true, userAgent: true } },
      passkeys: { select: { name: true, createdAt: true, publicKey: true } },
      secrets: { select: { kind: true, label: true, createdAt: true } },
      blocks: { select: { blocked: true } },
      challenges: true,
      challenged: true,
    },
  });
  const chat = await prisma.$queryRaw<{ match: number; body: string }[]>`
    SELECT own.match, body FROM ${seatsOf(member)}, entries WHERE ${OWN_CHAT} ORDER BY own.match, position`;
  return {
    ...FORMAT,
    account,
    matches,
    chat: chat.map(({ match, body }) => ({ match, ...JSON.parse(body) })),
    ratings: await prisma.rating.findMany({ where: { member: number } }),
    ratingHistory: await prisma.ratingPoint.findMany({
      where: { member: number },
      orderBy: { entry: 'asc' },
    }),
    rivalries: await prisma.rivalry.findMany({ where: { OR: [{ low: number }, { high: number }] } }),
    tournamentsEntered: await prisma.$queryRaw`SELECT id, name FROM tournaments WHERE id IN (
      SELECT tournament FROM tournament_events WHERE body LIKE '%"type":"entered"%' AND body ~ ${`"member":${number}\\D`}
    ) ORDER BY number`,
    tournamentsOrganised: await prisma.tournament.findMany({
      where: { organiser: number },
      select: { id: true, name: true, createdAt: true },
    }),
    reports:
      await prisma.$queryRaw`SELECT match, created_at AS "createdAt" FROM reports JOIN ${seatsOf(member)} USING (match, seat)`,
  };
}

/** Leaves what is signed or that others' ratings follow from: match records, and rated results under the number. */
export async function eraseMember(prisma: PrismaClient, member: Member): Promise<void> {
  const { id, number } = member;
  await prisma.$transaction([
    prisma.$executeRaw`UPDATE entries SET body = regexp_replace(body, '"text":".*$', '"text":""}')
      FROM ${seatsOf(member)} WHERE ${OWN_CHAT}`,
    ...SEATS.map((seat) =>
      prisma.pairing.updateMany({
        where: { [`${seat}Member`]: number, state: 'ended' },
        data: { [`${seat}Name`]: ERASED },
      }),
    ),
    prisma.member.delete({ where: { id } }),
  ]);
}
