import { hash, randomBytes, randomInt, timingSafeEqual } from 'node:crypto';
import type { Sha256 } from '../../dice/index.js';
import { RefusedError } from '../../protocol/index.js';
import { SEATS, type Seat } from '../../rules/index.js';

export const nativeSha256: Sha256 = (data) => hash('sha256', data, 'hex');

/** Hex, so that none begins with a dash and passes for a flag on a command line. */
export function randomToken(bytes = 24): string {
  return randomBytes(bytes).toString('hex');
}

export function matchesHash(secret: string, expectedHash: string | null): boolean {
  return (
    expectedHash?.length === 64 &&
    timingSafeEqual(Buffer.from(nativeSha256(secret)), Buffer.from(expectedHash))
  );
}

type TokenHashes = Record<`${Seat}TokenHash`, string | null>;

export function seatHeldBy(token: string, row: TokenHashes): Seat | undefined {
  return SEATS.find((seat) => matchesHash(token, row[`${seat}TokenHash`]));
}

export function requireSeatAtMatch(token: string, match: TokenHashes): Seat {
  const seat = seatHeldBy(token, match);
  if (seat) return seat;
  throw new RefusedError({ code: 'wrong-token', message: 'That token holds no seat at this match.' });
}

/** Without 0, 1, i, l and o, which are misread. */
const PASSWORD_ALPHABET = '23456789abcdefghjkmnpqrstuvwxyz';

/** Seven groups of four: 138 bits. */
export function randomPassword(): string {
  const group = (): string =>
    Array.from({ length: 4 }, () => PASSWORD_ALPHABET[randomInt(PASSWORD_ALPHABET.length)]).join('');
  return Array.from({ length: 7 }, group).join('-');
}
