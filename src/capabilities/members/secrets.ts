// Recovery codes and programs' tokens. Both are too long to guess, so a quick hash will do.
import { nativeSha256, randomPassword, randomToken } from '../../server/keys/secrets.js';
import type { PrismaClient } from '../../store/generated/client.js';

export const TOKEN_PREFIX = 'fgm_';
const RECOVERY_CODES = 8;
/** Five groups of four: 99 bits. */
const CODE_LENGTH = 24;

export function newMemberToken(): string {
  return TOKEN_PREFIX + randomToken();
}

/** A code counts however it was typed or pasted: in either case, with any dashes and spaces. */
export function recoveryHash(code: string): string {
  return nativeSha256(code.toLowerCase().replace(/[^a-z0-9]/g, ''));
}

/** Earlier codes stop working. */
export async function issueRecoveryCodes(
  prisma: PrismaClient,
  member: number,
  now: number,
  count = RECOVERY_CODES,
): Promise<string[]> {
  const codes = Array.from({ length: count }, () => randomPassword().slice(0, CODE_LENGTH));
  const of = { member, kind: 'recovery' };
  await prisma.$transaction([
    prisma.memberSecret.deleteMany({ where: of }),
    prisma.memberSecret.createMany({
      data: codes.map((code) => ({ ...of, hash: recoveryHash(code), createdAt: new Date(now) })),
    }),
  ]);
  return codes;
}
