import { type Recovery, tally } from '../recovery.js';
import { voidTokens } from './seat-tokens.js';

/** Any session, token or recovery code in a backup may have been ended, revoked or spent since. */
export const recoverMembers: Recovery = async ({ database: { prisma } }, { history }) => {
  await voidTokens(prisma);
  await prisma.signUp.deleteMany();
  await prisma.memberSession.deleteMany();
  await prisma.verification.deleteMany();
  if (history) await prisma.memberSecret.deleteMany();
  const codes = history ? ' They must make new recovery codes, and new tokens for their programs.' : '';
  return tally(await prisma.member.count(), `member(s) must sign in again.${codes}`);
};
