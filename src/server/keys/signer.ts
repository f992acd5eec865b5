import { createPrivateKey, createPublicKey, sign } from 'node:crypto';
import type { SignedHead } from '../../game/protocol/index.js';
import { PKCS8_PREFIX } from '../../game/record/ed25519.js';
import { type Head, headMessage, keyIdOf } from '../../game/record/head.js';
import { loadSodiumSign, type Sign } from './sodium.js';

export class Signer {
  readonly publicKey: string;
  readonly id: string;
  readonly #sign: Sign;

  constructor(seed: Buffer) {
    const privateKey = createPrivateKey({
      key: Buffer.concat([Buffer.from(PKCS8_PREFIX, 'hex'), seed]),
      format: 'der',
      type: 'pkcs8',
    });
    const publicKey = createPublicKey(privateKey).export({ format: 'der', type: 'spki' }).subarray(-32);
    this.#sign =
      loadSodiumSign(Buffer.concat([seed, publicKey])) ?? ((message) => sign(null, message, privateKey));
    this.publicKey = publicKey.toString('hex');
    this.id = keyIdOf(this.publicKey);
  }

  sign(head: Head): SignedHead {
    const { match, seq, hash } = head;
    return {
      match,
      seq,
      hash,
      key: this.publicKey,
      signature: this.#sign(headMessage(head)).toString('hex'),
    };
  }
}
