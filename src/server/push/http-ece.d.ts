declare module 'http_ece' {
  import type { ECDH } from 'node:crypto';

  /** `dh` and `authSecret` are the receiver's, in base64url. The salt is random. */
  export function encrypt(
    message: Buffer,
    parameters: { version: 'aes128gcm'; privateKey: ECDH; dh: string; authSecret: string },
  ): Buffer;
}
