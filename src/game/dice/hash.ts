import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';

/** Starts every hashed or signed text, so that none can pass for another protocol's. */
export const DOMAIN = 'fairgammon/1';

/** The server passes Node's own SHA-256, which is several times faster than the portable one. */
export type Sha256 = (data: string | Uint8Array) => string;

export function sha256Hex(data: string | Uint8Array): string {
  return bytesToHex(sha256(typeof data === 'string' ? utf8ToBytes(data) : data));
}
