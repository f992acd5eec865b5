import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';

/** Starts every hashed or signed text, so that none can pass for another protocol's. */
export const DOMAIN = 'fairgammon/1';

/** Node's SHA-256 is several times faster than the portable one. A browser's own cannot answer at once. */
const nodeCrypto = globalThis.process?.getBuiltinModule?.('node:crypto');

export function sha256Hex(data: string | Uint8Array): string {
  if (nodeCrypto) return nodeCrypto.hash('sha256', data, 'hex');
  return bytesToHex(sha256(typeof data === 'string' ? utf8ToBytes(data) : data));
}
