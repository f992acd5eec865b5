import { ED25519_TORSION_SUBGROUP, ed25519 } from '@noble/curves/ed25519.js';
import { bytesToNumberLE, concatBytes, equalBytes } from '@noble/curves/utils.js';
import { sha512 } from '@noble/hashes/sha2.js';
import { bytesToHex, hexToBytes } from '@noble/hashes/utils.js';

const { Point } = ed25519;

/** An encoded point is its y, under one bit for the sign of its x. */
const yOf = (point: string): bigint => bytesToNumberLE(hexToBytes(point)) & (2n ** 255n - 1n);
const SMALL_ORDER = new Set(ED25519_TORSION_SUBGROUP.map(yOf));

/** Implementations disagree on the others, and a key of small order would let its holder deny what it signed. */
function isOrdinaryPoint(point: string): boolean {
  const y = yOf(point);
  return y < Point.Fp.ORDER && !SMALL_ORDER.has(y);
}

/** RFC 8032's equation without the cofactor, as native code has it. Noble's own `verify` takes a few more. */
export function satisfiesEquation(key: string, message: Uint8Array, signature: string): boolean {
  const [r, s] = [hexToBytes(signature.slice(0, 64)), bytesToNumberLE(hexToBytes(signature.slice(64)))];
  const k = Point.Fn.create(bytesToNumberLE(sha512(concatBytes(r, hexToBytes(key), message))));
  try {
    return equalBytes(
      Point.BASE.multiplyUnsafe(s).subtract(Point.fromHex(key).multiplyUnsafe(k)).toBytes(),
      r,
    );
  } catch {
    // The key is no point, or s is out of range.
    return false;
  }
}

/** Undefined where WebCrypto is missing, as on a plain-HTTP page, or is too old to know Ed25519. */
async function nativeKey(
  format: 'raw' | 'pkcs8',
  hex: string,
  use: 'sign' | 'verify',
): Promise<CryptoKey | undefined> {
  return crypto.subtle?.importKey(format, hexToBytes(hex), 'Ed25519', false, [use]).catch(() => undefined);
}

export type EquationCheck = typeof satisfiesEquation;
let quickCheck: EquationCheck | undefined;

/** For a program that has something quicker than WebCrypto. It must accept exactly what `satisfiesEquation` does. */
export function checkSignaturesWith(check: EquationCheck | undefined): void {
  quickCheck = check;
}

/** The one check of a signature, for a caller that cannot wait. `VerifyingKey` accepts exactly the same. */
export function isSignature(key: string, message: Uint8Array, signature: string): boolean {
  const areOrdinary = isOrdinaryPoint(key) && isOrdinaryPoint(signature.slice(0, 64));
  return areOrdinary && (quickCheck ?? satisfiesEquation)(key, message, signature);
}

/** A public key that checks many signatures. */
export class VerifyingKey {
  readonly hex: string;
  readonly #isOrdinary: boolean;
  #native: Promise<CryptoKey | undefined> | undefined;

  constructor(hex: string) {
    this.hex = hex;
    this.#isOrdinary = isOrdinaryPoint(hex);
  }

  /** Native code is some twenty times faster, and runs off the main thread. */
  async hasSigned(message: Uint8Array<ArrayBuffer>, signature: string): Promise<boolean> {
    if (!this.#isOrdinary || !isOrdinaryPoint(signature.slice(0, 64))) return false;
    if (quickCheck) return quickCheck(this.hex, message, signature);
    this.#native ??= nativeKey('raw', this.hex, 'verify');
    const native = await this.#native;
    return native
      ? crypto.subtle.verify('Ed25519', native, hexToBytes(signature), message)
      : satisfiesEquation(this.hex, message, signature);
  }
}

/** The DER that wraps 32 bytes as an Ed25519 private key (RFC 8410). */
export const PKCS8_PREFIX = '302e020100300506032b657004220420';

/** A private key, made from 32 secret bytes in hex. */
export class SigningKey {
  readonly secret: string;
  readonly publicKey: string;
  #native: Promise<CryptoKey | undefined> | undefined;

  constructor(secret: string) {
    this.secret = secret;
    this.publicKey = bytesToHex(ed25519.getPublicKey(hexToBytes(secret)));
  }

  async sign(message: Uint8Array<ArrayBuffer>): Promise<string> {
    this.#native ??= nativeKey('pkcs8', PKCS8_PREFIX + this.secret, 'sign');
    const native = await this.#native;
    return bytesToHex(
      native
        ? new Uint8Array(await crypto.subtle.sign('Ed25519', native, message))
        : ed25519.sign(message, hexToBytes(this.secret)),
    );
  }
}
