import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { filesOf, SUITES, suitesOf } from '../support/suites.js';

const { scripts } = JSON.parse(readFileSync('package.json', 'utf8'));
const ci = readFileSync('.ci/run', 'utf8').replace(/#.*/g, '');

test.each(Object.keys(SUITES))('the %s suite has a command, which CI calls once', (suite) => {
  const script = suite === 'node' ? 'test' : `test:${suite}`;
  expect(scripts[script]).toContain(`vitest run --mode ${suite}`);
  expect(ci.match(new RegExp(`npm (run )?${script}(?![:\\w])`, 'g'))).toHaveLength(1);
});

test('every file of tests is in a suite', () => {
  const taken = new Set(Object.values(SUITES).flatMap((suite) => filesOf(suite)));
  expect(filesOf().filter((path) => !taken.has(path))).toEqual([]);
});

test.each([
  ['test/integration/play/play.test.ts', [], ['node']],
  ['test/operations/database.test.ts', [], ['operations']],
  ['test/operations/database.test.ts', ['postgres'], ['postgres']],
  ['test/unit/dependencies.test.ts', ['postgres'], []],
  ['test/integration/play/proxy.test.ts', ['programs'], ['programs']],
  ['test/browser/pages.test.ts', ['postgres'], ['browser']],
])('in %s, a test that needs %j is run by %j', (path, needs, suites) => {
  expect(suitesOf(path, `a test ${needs.map((need) => `@${need}`).join(' ')}`)).toEqual(suites);
});
