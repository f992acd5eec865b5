import { hexToBytes, utf8ToBytes } from '@noble/hashes/utils.js';
import { DOMAIN, sha256Hex } from '../dice/index.js';
import { diceWait, type MatchState } from '../match/index.js';
import type { MatchEvent, SignedHead } from '../protocol/index.js';
import { isSignature } from './ed25519.js';

export type Head = Pick<SignedHead, 'match' | 'seq' | 'hash'>;

/** The bytes that the server signs. */
export function headMessage({ match, seq, hash }: Head): Uint8Array {
  return utf8ToBytes(`${DOMAIN}:head:${match}:${seq}:${hash}`);
}

export function hasValidSignature(head: SignedHead): boolean {
  return isSignature(head.key, headMessage(head), head.signature);
}

/** A short name for a public key, for people to compare and to pin. */
export function keyIdOf(publicKey: string): string {
  return sha256Hex(hexToBytes(publicKey)).slice(0, 32);
}

export function isKeyOrId(word: string): boolean {
  return /^(?:[0-9a-f]{32}){1,2}$/.test(word);
}

/** Whether a key is among those that the user trusts, each given in full or by its id. */
export function isPinned(publicKey: string, pins: readonly string[]): boolean {
  return pins.includes(publicKey) || pins.includes(keyIdOf(publicKey));
}

/** Whether the server signs the head at this event without being asked. */
export function isMilestone(event: MatchEvent, after: MatchState): boolean {
  switch (event.type) {
    case 'committed':
      return diceWait(after)?.for !== 'commitment';
    case 'offsets-frozen':
    case 'game-ended':
    case 'game-annulled':
    case 'match-decided':
    case 'match-ended':
      return true;
    default:
      return false;
  }
}
