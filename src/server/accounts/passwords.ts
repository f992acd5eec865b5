import { scrypt } from 'node:crypto';
import pLimit from 'p-limit';
import { refused } from '../../game/protocol/index.js';
import { matchesHash, nativeSha256, randomToken } from '../keys/secrets.js';

const MOST_WAITING = 100;
/** It takes 32 MiB. A stored hash is `salt:key` in hex and does not name these, so other costs need a new form. */
const COSTS = { N: 16384, r: 16, p: 1, maxmem: 64 * 1024 * 1024 };
const KEY_BYTES = 64;

/** scrypt runs in the thread pool that may also check the signatures of moves, so it gets one thread of it. */
const oneAtATime = pLimit(1);

export async function hashPassword(password: string, salt = randomToken(16)): Promise<string> {
  if (oneAtATime.pendingCount >= MOST_WAITING)
    throw refused('unavailable', 'Too many people are signing in at once. Try again.');
  const derive = (): Promise<Buffer> =>
    new Promise((resolve, reject) =>
      scrypt(password.normalize('NFKC'), salt, KEY_BYTES, COSTS, (error, key) =>
        error ? reject(error) : resolve(key),
      ),
    );
  return `${salt}:${(await oneAtATime(derive)).toString('hex')}`;
}

export async function verifyPassword(password: string, hash: string): Promise<boolean> {
  const [salt] = hash.split(':');
  return matchesHash(await hashPassword(password, salt), nativeSha256(hash));
}
