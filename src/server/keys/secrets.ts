import { randomBytes, randomInt, timingSafeEqual } from 'node:crypto';
import { sha256Hex } from '../../game/dice/index.js';

/** Hex, so that none begins with a dash and passes for a flag on a command line. */
export function randomToken(bytes = 24): string {
  return randomBytes(bytes).toString('hex');
}

export function matchesHash(secret: string, expectedHash: string | null): boolean {
  return (
    expectedHash?.length === 64 && timingSafeEqual(Buffer.from(sha256Hex(secret)), Buffer.from(expectedHash))
  );
}

/** Without 0, 1, i, l and o, which are misread. */
const PASSWORD_ALPHABET = '23456789abcdefghjkmnpqrstuvwxyz';

/** Groups of four letters, for a person to copy. `pick` chooses each letter, by default at random. */
export function spellSecret(
  groups: number,
  pick = (letters: number, _place: number): number => randomInt(letters),
): string {
  const letterAt = (place: number): string => PASSWORD_ALPHABET.charAt(pick(PASSWORD_ALPHABET.length, place));
  const group = (start: number): string => [0, 1, 2, 3].map((offset) => letterAt(start + offset)).join('');
  return Array.from({ length: groups }, (_, index) => group(4 * index)).join('-');
}

/** Seven groups of four: 138 bits. */
export function randomPassword(): string {
  return spellSecret(7);
}
