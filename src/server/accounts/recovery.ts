import type { PrismaClient } from '../db/generated/client.js';
import { type Loss, tally } from '../node/recovery.js';
import { voidInvitations } from './invitations.js';
import { voidTokens } from './seat-tokens.js';

/** Any session, token or recovery code in a backup may have been ended, revoked or spent since. */
export async function recoverMembers(prisma: PrismaClient, { history }: Loss): Promise<string[]> {
  await voidTokens(prisma);
  await prisma.signUp.deleteMany();
  await prisma.memberSession.deleteMany();
  await prisma.passkeyChallenge.deleteMany();
  if (history) await prisma.memberSecret.deleteMany();
  const codes = history ? ' They must make new recovery codes, and new tokens for their programs.' : '';
  return [
    ...tally(await prisma.member.count(), `member(s) must sign in again.${codes}`),
    ...tally(history ? await voidInvitations(prisma) : 0, 'invitation(s) to sign up were withdrawn.'),
  ];
}
