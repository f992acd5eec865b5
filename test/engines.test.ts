import { readFileSync } from 'node:fs';
import semver from 'semver';
import { expect, test } from 'vitest';

const read = (file) => JSON.parse(readFileSync(file, 'utf8'));

// `overrides` in package.json holds back the packages whose newest versions would fail this. Prisma's
// streams-local has no older one; only `prisma dev` loads it, so another package stands in for it.
test('every dependency runs on the oldest Node that the package names', () => {
  const oldest = semver.minVersion(read('package.json').engines.node);
  const tooNew = Object.entries(read('package-lock.json').packages).filter(
    ([, { engines }]) => engines?.node && !semver.satisfies(oldest, engines.node),
  );
  expect(tooNew.map(([path]) => path)).toEqual([]);
});
