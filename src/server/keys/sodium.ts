import { createRequire } from 'node:module';
import type { EquationCheck } from '../../game/record/ed25519.js';

interface Sodium {
  crypto_sign_detached(signature: Uint8Array, message: Uint8Array, keyPair: Uint8Array): void;
  crypto_sign_verify_detached(signature: Uint8Array, message: Uint8Array, key: Uint8Array): boolean;
}

/** An optional dependency: undefined where it has no build for this machine. */
function loadSodium(): Sodium | undefined {
  try {
    return createRequire(import.meta.url)('sodium-native');
  } catch {
    return undefined;
  }
}

/** libsodium checks a signature in less time than it takes to hand one to WebCrypto's thread. */
export function loadSodiumCheck(): EquationCheck | undefined {
  const sodium = loadSodium();
  return (
    sodium &&
    ((key, message, signature) =>
      sodium.crypto_sign_verify_detached(Buffer.from(signature, 'hex'), message, Buffer.from(key, 'hex')))
  );
}

export type Sign = (message: Uint8Array) => Buffer;

/** It gives the same signatures as OpenSSL in half the time. `keyPair` is the seed and then the public key. */
export function loadSodiumSign(keyPair: Buffer): Sign | undefined {
  const sodium = loadSodium();
  return (
    sodium &&
    ((message) => {
      const signature = Buffer.allocUnsafe(64);
      sodium.crypto_sign_detached(signature, message, keyPair);
      return signature;
    })
  );
}
