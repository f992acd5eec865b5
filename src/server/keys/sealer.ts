import { createCipheriv, createDecipheriv, createHmac, randomBytes } from 'node:crypto';
import { DOMAIN } from '../../game/dice/index.js';

const VERSION = Buffer.of(1);
const NONCE_BYTES = 12;
const TAG_BYTES = 16;

/**
 * Encrypts the secrets of running matches, so that a copy of the database gives away no future throw.
 * A sealed value is a version byte, a nonce, the AES-256-GCM ciphertext and its tag.
 * The label says whose secret it is, so one row's value will not open in another.
 */
export class Sealer {
  readonly fingerprint: string;
  readonly #key: Buffer;

  constructor(key: Buffer) {
    this.#key = key;
    this.fingerprint = createHmac('sha256', key).update(`${DOMAIN}:sealing-key`).digest('hex');
  }

  seal(label: string, secret: string): Buffer<ArrayBuffer> {
    const nonce = randomBytes(NONCE_BYTES);
    const cipher = createCipheriv('aes-256-gcm', this.#key, nonce).setAAD(Buffer.from(label));
    return Buffer.concat([
      VERSION,
      nonce,
      cipher.update(secret, 'utf8'),
      cipher.final(),
      cipher.getAuthTag(),
    ]);
  }

  open(label: string, sealed: Uint8Array): string {
    if (sealed[0] !== VERSION[0])
      throw new Error(`The sealed ${label} has the unknown version ${sealed[0]}.`);
    const textStart = VERSION.length + NONCE_BYTES;
    const decipher = createDecipheriv('aes-256-gcm', this.#key, sealed.subarray(VERSION.length, textStart))
      .setAAD(Buffer.from(label))
      .setAuthTag(sealed.subarray(-TAG_BYTES));
    return Buffer.concat([
      decipher.update(sealed.subarray(textStart, -TAG_BYTES)),
      decipher.final(),
    ]).toString();
  }
}
