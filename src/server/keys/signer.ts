import { createPrivateKey, createPublicKey, type KeyObject, sign } from 'node:crypto';
import type { SignedHead } from '../../protocol/index.js';
import { PKCS8_PREFIX } from '../../record/ed25519.js';
import { type Head, headMessage, keyIdOf } from '../../record/head.js';

export class Signer {
  readonly publicKey: string;
  readonly id: string;
  readonly #privateKey: KeyObject;

  constructor(seed: Buffer) {
    this.#privateKey = createPrivateKey({
      key: Buffer.concat([Buffer.from(PKCS8_PREFIX, 'hex'), seed]),
      format: 'der',
      type: 'pkcs8',
    });
    this.publicKey = createPublicKey(this.#privateKey)
      .export({ format: 'der', type: 'spki' })
      .subarray(-32)
      .toString('hex');
    this.id = keyIdOf(this.publicKey);
  }

  sign(head: Head): SignedHead {
    return {
      ...head,
      key: this.publicKey,
      signature: sign(null, headMessage(head), this.#privateKey).toString('hex'),
    };
  }
}
