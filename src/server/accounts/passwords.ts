import { scrypt } from 'node:crypto';
import type { FastifyReply } from 'fastify';
import { sha256Hex } from '../../game/dice/index.js';
import { addressOf } from '../http/context.js';
import { requireStillWaiting } from '../http/turns.js';
import { matchesHash, randomToken } from '../keys/secrets.js';
import { FairQueue } from '../node/fair-queue.js';

/** It takes 32 MiB. A stored hash is `salt:key` in hex and does not name these, so other costs need a new form. */
const COSTS = { N: 16384, r: 16, p: 1, maxmem: 64 * 1024 * 1024 };
const KEY_BYTES = 64;

/**
 * scrypt runs in the thread pool that may also check the signatures of moves, so it gets one thread of it.
 * A hash takes as long as fifty requests, so hashes have a queue of their own.
 */
const hashing = new FairQueue();

/** Addresses take turns, so a sign-in waits for about one hash of each other address. */
export function inHashingTurn<Result>(reply: FastifyReply, work: () => Promise<Result>): Promise<Result> {
  reply.request.endTurn();
  return hashing.run(addressOf(reply.request), () => {
    requireStillWaiting(reply);
    return work();
  });
}

export function hashPassword(password: string, salt = randomToken(16)): Promise<string> {
  return new Promise((resolve, reject) =>
    scrypt(password.normalize('NFKC'), salt, KEY_BYTES, COSTS, (error, key) =>
      error ? reject(error) : resolve(`${salt}:${key.toString('hex')}`),
    ),
  );
}

export async function verifyPassword(password: string, hash: string): Promise<boolean> {
  const [salt] = hash.split(':');
  return matchesHash(await hashPassword(password, salt), sha256Hex(hash));
}
