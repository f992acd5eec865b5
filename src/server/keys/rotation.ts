// `keys rotate` cannot tell the database of a new signing key, because a running server may hold the database.
// So the key itself shows that it was made for this site, and a start can tell it from a wrong one.
import { createHmac, randomBytes } from 'node:crypto';
import { DOMAIN } from '../../game/dice/index.js';

const RANDOM_BYTES = 24;
const MARK_BYTES = 8;

function marked(random: Buffer, sealingKey: Buffer): Buffer {
  const mark = createHmac('sha256', sealingKey).update(`${DOMAIN}:rotation:`).update(random).digest();
  return Buffer.concat([random, mark.subarray(0, MARK_BYTES)]);
}

export function nextSigningKey(sealingKey: Buffer): Buffer {
  return marked(randomBytes(RANDOM_BYTES), sealingKey);
}

export function isRotatedIn(signingKey: Buffer, sealingKey: Buffer): boolean {
  return signingKey.equals(marked(signingKey.subarray(0, RANDOM_BYTES), sealingKey));
}
