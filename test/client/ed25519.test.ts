import { ed25519 } from '@noble/curves/ed25519.js';
import fc from 'fast-check';
import { afterEach, expect, test, vi } from 'vitest';
import { SigningKey, VerifyingKey } from '../../src/record/ed25519.js';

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
