import { readFileSync } from 'node:fs';
import semver from 'semver';
import { expect, test } from 'vitest';

const read = (file) => JSON.parse(readFileSync(file, 'utf8'));

/** Only `prisma dev` loads it, which nothing here runs. */
const NEVER_LOADED = 'node_modules/@prisma/streams-local';

// `overrides` in package.json holds back the packages whose newest versions would fail this.
test('every dependency runs on the oldest Node that the package names', () => {
  const oldest = semver.minVersion(read('package.json').engines.node);
  const tooNew = Object.entries(read('package-lock.json').packages).filter(
    ([path, { engines }]) =>
      path !== NEVER_LOADED && engines?.node && !semver.satisfies(oldest, engines.node),
  );
  expect(tooNew.map(([path]) => path)).toEqual([]);
});

// Nothing of ours imports glob or tar-stream. package.json names old versions of them, which archiver then shares.
test("an installation has neither Prisma's other compilers, nor what archiver's newest helpers bring", () => {
  const installed = Object.entries(read('package-lock.json').packages)
    .filter(([, { dev }]) => !dev)
    .map(([path]) => path.split('node_modules/').at(-1));
  expect(installed).toContain('archiver');
  for (const name of ['@prisma/client', 'prisma', 'typescript', 'jackspeak', 'bare-fs'])
    expect(installed).not.toContain(name);
});
