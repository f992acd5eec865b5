import type { Transaction } from '../db/transaction.js';
import type { Members } from './members.js';

const FORMAT = { format: 'fairgammon-member', version: 2 } as const;

export async function exportAccount(transaction: Transaction, number: number): Promise<object> {
  const account = await transaction.member.findUnique({
    where: { number },
    omit: { nameKey: true, passwordHash: true },
    include: {
      sessions: { select: { createdAt: true, expiresAt: true, ipAddress: true, userAgent: true } },
      passkeys: { select: { name: true, createdAt: true, publicKey: true } },
      secrets: { select: { kind: true, label: true, createdAt: true } },
      invitedBy: { select: { note: true, until: true } },
      blocks: { select: { blocked: true } },
    },
  });
  return { account };
}

/** What the site keeps about one member outside its public records, in whichever module. */
export async function personalData({ modules }: Members, member: number): Promise<Record<string, unknown>> {
  const data = { ...FORMAT };
  for (const { exportMember } of modules) Object.assign(data, await exportMember?.(member));
  return data;
}
