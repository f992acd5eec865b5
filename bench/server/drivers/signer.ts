import { generateKeyPairSync, sign } from 'node:crypto';
import type { SeatAct } from '../../../src/game/match/index.js';
import type { ActSignature } from '../../../src/game/protocol/index.js';
import { actMessage } from '../../../src/game/record/signing.js';

export type Signer = (act: SeatAct, seen: { seq: number; hash: string }) => ActSignature;

/** Signs for one seat. The key rides on its first act. */
export function signerFor(match: string): Signer {
  const { publicKey, privateKey } = generateKeyPairSync('ed25519');
  const unsent = [Buffer.from(publicKey.export({ format: 'jwk' }).x ?? '', 'base64url').toString('hex')];
  return (act, seen) => ({
    key: unsent.pop(),
    seen: seen.seq,
    signature: sign(null, actMessage(match, act, seen), privateKey).toString('hex'),
  });
}
