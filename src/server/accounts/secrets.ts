// Recovery codes and programs' tokens. Both are too long to guess, so a quick hash will do.

import { createHmac } from 'node:crypto';
import { sha256Hex } from '../../game/dice/index.js';
import { HOUR_MS } from '../../platform/time-units.js';
import type { Prisma } from '../db/generated/client.js';
import type { Transaction } from '../db/transaction.js';
import { randomToken, spellSecret } from '../keys/secrets.js';

export const TOKEN_PREFIX = 'fgm_';
const RECOVERY_CODES = 8;
/** Five groups of four: 99 bits. */
const CODE_GROUPS = 5;
/** How long a sign-up, a recovery or a change of password whose answer was lost can be sent again. */
export const REPEATABLE_MS = HOUR_MS;

export function newMemberToken(): string {
  return TOKEN_PREFIX + randomToken();
}

/** A code counts however it was typed or pasted: in either case, with any dashes and spaces. */
export function recoveryHash(code: string): string {
  return sha256Hex(code.toLowerCase().replace(/[^a-z0-9]/g, ''));
}

/** The same seed gives the same codes. */
export function deriveRecoveryCodes(secret: string, seed: string, count = RECOVERY_CODES): string[] {
  return Array.from({ length: count }, (_, index) => {
    const bytes = createHmac('sha512', secret).update(`recovery code ${index} from ${seed}`).digest();
    return spellSecret(CODE_GROUPS, (letters, place) => bytes.readUIntBE(3 * place, 3) % letters);
  });
}

export function recoveryRows(
  codes: readonly string[],
  now: number,
): Prisma.MemberSecretCreateManyOwnerInput[] {
  return codes.map((code) => ({ kind: 'recovery', hash: recoveryHash(code), createdAt: new Date(now) }));
}

/** Earlier codes stop working. */
export async function issueRecoveryCodes(
  { memberSecret, signUp }: Transaction,
  member: number,
  now: number,
  count = RECOVERY_CODES,
): Promise<string[]> {
  const codes = Array.from({ length: count }, () => spellSecret(CODE_GROUPS));
  await signUp.deleteMany({ where: { member } });
  await memberSecret.deleteMany({ where: { member, kind: 'recovery' } });
  await memberSecret.createMany({ data: recoveryRows(codes, now).map((row) => ({ ...row, member })) });
  return codes;
}
