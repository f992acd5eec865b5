// What the site keeps about one member outside its public records, in whichever capability's tables.

import type { Played } from '../../api/accounts.js';
import type { Member, PrismaClient } from '../db/generated/client.js';
import { playedBy } from '../profiles/played.js';
import { OWN_CHAT, seatsOf } from './own-seats.js';

const FORMAT = { format: 'fairgammon-member', version: 1 } as const;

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
    SELECT own.match, body FROM ${seatsOf(number)}, entries WHERE ${OWN_CHAT} ORDER BY own.match, position`;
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
      await prisma.$queryRaw`SELECT match, created_at AS "createdAt" FROM reports JOIN ${seatsOf(number)} USING (match, seat)`,
  };
}
