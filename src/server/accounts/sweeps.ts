import { retentionMs } from '../../api/retention.js';
import type { Sweep } from '../node/sweep.js';
import { oldInvitations } from './invitations.js';
import type { AccountsContext } from './members.js';
import { REPEATABLE_MS } from './secrets.js';

export function accountSweeps({ database: { prisma }, members }: AccountsContext): Sweep[] {
  /** Member by member, so that open pages hear that their session is over. */
  const endedSessions: Sweep = async (now, limit) => {
    const where = { expiresAt: { lte: new Date(now) } };
    const ended = await prisma.memberSession.findMany({ where, take: limit });
    for (const member of new Set(ended.map((session) => session.member))) {
      const id = { in: ended.map((session) => session.id) };
      await members.revise(member, 'devices', ({ memberSession }) =>
        memberSession.deleteMany({ where: { ...where, member, id } }),
      );
    }
    return { count: ended.length };
  };
  return [
    endedSessions,
    oldInvitations(prisma),
    (now, limit) =>
      prisma.memberSession.updateMany({
        where: { ipAddress: { not: '' }, createdAt: { lt: new Date(now - retentionMs('address')) } },
        data: { ipAddress: '' },
        limit,
      }),
    (now, limit) => prisma.passkeyChallenge.deleteMany({ where: { until: { lt: now } }, limit }),
    (now, limit) => prisma.guess.deleteMany({ where: { refillsAt: { lt: now } }, limit }),
    (now, limit) => prisma.signUp.deleteMany({ where: { until: { lt: now } }, limit }),
    (now, limit) =>
      prisma.memberSecret.deleteMany({
        where: { kind: 'spent', createdAt: { lt: new Date(now - REPEATABLE_MS) } },
        limit,
      }),
  ];
}
