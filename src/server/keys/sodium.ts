import { createRequire } from 'node:module';
import type { EquationCheck } from '../../record/ed25519.js';

interface Sodium {
  crypto_sign_verify_detached(signature: Uint8Array, message: Uint8Array, key: Uint8Array): boolean;
}

/**
 * libsodium checks a signature in less time than it takes to hand one to WebCrypto's thread.
 * It is an optional dependency: undefined where it has no build for this machine.
 */
export function loadSodiumCheck(): EquationCheck | undefined {
  try {
    const sodium: Sodium = createRequire(import.meta.url)('sodium-native');
    return (key, message, signature) =>
      sodium.crypto_sign_verify_detached(Buffer.from(signature, 'hex'), message, Buffer.from(key, 'hex'));
  } catch {
    return undefined;
  }
}
