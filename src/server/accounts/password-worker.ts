import { scryptSync } from 'node:crypto';

/** It takes 32 MiB. A stored hash is `salt:key` in hex and does not name these, so other costs need a new form. */
const COSTS = { N: 16384, r: 16, p: 1, maxmem: 64 * 1024 * 1024 };
const KEY_BYTES = 64;

export default function hashPassword([password, salt]: [string, string]): string {
  return `${salt}:${scryptSync(password.normalize('NFKC'), salt, KEY_BYTES, COSTS).toString('hex')}`;
}
