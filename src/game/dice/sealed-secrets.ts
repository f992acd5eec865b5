// All that a player keeps from the server under `sealed`. It follows from the seat's key, so a seat link carries it.
import { hmac } from '@noble/hashes/hmac.js';
import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, hexToBytes, utf8ToBytes } from '@noble/hashes/utils.js';
import { DOMAIN } from './hash.js';
import type { ChainOwner } from './links.js';
import { makeSequence, SEQUENCE_LENGTH, type Sequence } from './sequence.js';
import { throwFromByte } from './throw.js';

const FILE_KEY_DIGITS = 32;

function derive(secret: string, purpose: string): Uint8Array {
  return hmac(sha256, hexToBytes(secret), utf8ToBytes(`${DOMAIN}:${purpose}`));
}

/**
 * The secret of one game. The server names the match and the game, and could name them a second time
 * to a device that has forgotten them. The player's own random salt makes the dice new even then.
 */
export function gameSecretOf(seatKey: string, { id, game, seat }: ChainOwner, salt: string): string {
  return bytesToHex(derive(seatKey, `dice:${id}:${game}:${seat}:${salt}`));
}

export function sequenceOf(secret: string): Sequence {
  const throws = [];
  for (let block = 0; throws.length < SEQUENCE_LENGTH; block++) {
    for (const byte of derive(secret, `throws:${block}`)) {
      const dice = throwFromByte(byte);
      if (dice) throws.push(dice);
    }
  }
  return makeSequence(throws.slice(0, SEQUENCE_LENGTH));
}

export function chainEndOf(secret: string): string {
  return bytesToHex(derive(secret, 'chain-end'));
}

/** Locks the player's file. It is given up after the game, and tells nothing of the secret. */
export function fileKeyOf(secret: string): string {
  return bytesToHex(derive(secret, 'file-key')).slice(0, FILE_KEY_DIGITS);
}
