import { createCipheriv, createHash } from 'node:crypto';
import type { Throw } from '../../src/game/rules/index.js';

/** Uniform in [0, 1). */
export type Random = () => number;

/** The same numbers for the same seed: an AES key stream. */
export function seededRandom(seed: string): Random {
  const stream = createCipheriv('aes-256-ctr', createHash('sha256').update(seed).digest(), Buffer.alloc(16));
  let bytes = Buffer.alloc(0);
  let used = 0;
  return () => {
    if (used === bytes.length) [bytes, used] = [stream.update(Buffer.alloc(4096)), 0];
    used += 4;
    return bytes.readUInt32LE(used - 4) / 2 ** 32;
  };
}

export function rollDice(random: Random): Throw {
  return [1 + Math.floor(random() * 6), 1 + Math.floor(random() * 6)];
}
