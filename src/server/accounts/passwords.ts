import pLimit from 'p-limit';
import { RefusedError } from '../../game/protocol/index.js';

const MOST_WAITING = 100;

/** scrypt runs in the thread pool that may also check the signatures of moves, so it gets one thread of it. */
const oneAtATime = pLimit(1);

async function inTurn<Result>(
  work: (scrypt: typeof import('better-auth/crypto')) => Promise<Result>,
): Promise<Result> {
  if (oneAtATime.pendingCount >= MOST_WAITING)
    throw new RefusedError({
      code: 'unavailable',
      message: 'Too many people are signing in at once. Try again.',
    });
  return oneAtATime(async () => work(await import('better-auth/crypto')));
}

export function hashPassword(password: string): Promise<string> {
  return inTurn((scrypt) => scrypt.hashPassword(password));
}

export function verifyPassword(given: { hash: string; password: string }): Promise<boolean> {
  return inTurn((scrypt) => scrypt.verifyPassword(given));
}
