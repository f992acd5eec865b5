import { createPrivateKey, createPublicKey, type KeyObject, sign } from 'node:crypto';
import type { SignedHead } from '../../protocol/index.js';
import { type Head, headMessage, keyIdOf } from '../../record/head.js';

/** The DER that wraps 32 bytes as an Ed25519 private key (RFC 8410). */
const PKCS8_PREFIX = Buffer.from('302e020100300506032b657004220420', 'hex');

export class Signer {
  readonly publicKey: string;
  readonly id: string;
  readonly #privateKey: KeyObject;

  constructor(seed: Buffer) {
    this.#privateKey = createPrivateKey({
      key: Buffer.concat([PKCS8_PREFIX, seed]),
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
