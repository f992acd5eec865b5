import { ED25519_TORSION_SUBGROUP, ed25519 } from '@noble/curves/ed25519.js';
import { bytesToNumberLE, concatBytes, numberToBytesLE } from '@noble/curves/utils.js';
import { sha512 } from '@noble/hashes/sha2.js';
import fc from 'fast-check';
import { afterEach, expect, test, vi } from 'vitest';
import { SigningKey, satisfiesEquation, VerifyingKey } from '../../../../src/game/record/ed25519.js';
import { hasValidSignature, headMessage } from '../../../../src/game/record/head.js';
import { Signer } from '../../../../src/server/keys/signer.js';
import { loadSodiumCheck } from '../../../../src/server/keys/sodium.js';

afterEach(() => vi.unstubAllGlobals());

const hex = (bytes) => Buffer.from(bytes).toString('hex');
const bytes = (length) => fc.uint8Array({ minLength: length, maxLength: length });

async function withAndWithoutWebCrypto(work) {
  const native = await work();
  const real = globalThis.crypto;
  vi.stubGlobal('crypto', { getRandomValues: real.getRandomValues.bind(real) });
  return [native, await work().finally(() => vi.unstubAllGlobals())];
}

test('a page without WebCrypto makes and takes the very same signatures', async () => {
  const property = fc.asyncProperty(bytes(32), fc.uint8Array(), fc.nat(511), async (secret, message, bit) => {
    const [signature, same] = await withAndWithoutWebCrypto(() => new SigningKey(hex(secret)).sign(message));
    expect(same).toBe(signature);
    const changed = Buffer.from(signature, 'hex');
    changed[bit >> 3] ^= 1 << (bit & 7);
    const check = (either) =>
      withAndWithoutWebCrypto(() =>
        new VerifyingKey(hex(ed25519.getPublicKey(secret))).hasSigned(message, either),
      );
    expect([await check(signature), await check(hex(changed))]).toEqual([
      [true, true],
      [false, false],
    ]);
  });
  await fc.assert(property, { numRuns: 25 });
});

test('libsodium, WebCrypto, the equation and the check of a head agree on points with a part of small order, and on an s out of range', async () => {
  const { Point } = ed25519;
  const [sodium, torsion] = [
    loadSodiumCheck(),
    ED25519_TORSION_SUBGROUP.map((point) => Point.fromHex(point)),
  ];
  const verdicts = new Set();
  for (let trial = 0; trial < 128; trial++) {
    const head = { match: 'a-match', seq: trial, hash: '0'.repeat(64) };
    const [secret, nonce, message] = [BigInt(1000 + trial), BigInt(5000 + trial), headMessage(head)];
    const key = Point.BASE.multiply(secret)
      .add(torsion[trial % 8])
      .toBytes();
    const r = Point.BASE.multiply(nonce)
      .add(torsion[(trial >> 3) % 8])
      .toBytes();
    const s = Point.Fn.create(nonce + bytesToNumberLE(sha512(concatBytes(r, key, message))) * secret);
    const signature = hex(r) + hex(numberToBytesLE(trial < 96 ? s : s + Point.Fn.ORDER, 32));
    const expected = satisfiesEquation(hex(key), message, signature);
    expect([
      sodium(hex(key), message, signature),
      await new VerifyingKey(hex(key)).hasSigned(message, signature),
      hasValidSignature({ ...head, key: hex(key), signature }),
    ]).toEqual([expected, expected, expected]);
    verdicts.add(expected);
  }
  expect(verdicts.size).toBe(2);
});

test("the server's signature on a head is the one that RFC 8032 gives", () => {
  const property = fc.property(bytes(32), fc.nat(), bytes(32), (seed, seq, hash) => {
    const head = { match: 'a-match', seq, hash: hex(hash) };
    expect(new Signer(Buffer.from(seed)).sign(head)).toEqual({
      ...head,
      key: hex(ed25519.getPublicKey(seed)),
      signature: hex(ed25519.sign(headMessage(head), seed)),
    });
  });
  fc.assert(property, { numRuns: 25 });
});
