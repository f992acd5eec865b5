import { spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { expect, test } from 'vitest';
import { scratchDirectory } from '../integration/db/support/databases.js';

const SKIPS = `test('a', ({ skip }) => skip('no data')); describe.skip('b', () => test('c', () => {}));`;

test.each([
  [{ CI: 'false' }, 0, []],
  [{ CI: 'true' }, 1, ['CI may not skip: a (no data)', 'CI may not skip: b > c (no reason given)']],
  [
    { CI: 'true', MAY_SKIP: 'data' },
    1,
    ['Not run here: a (no data)', 'CI may not skip: b > c (no reason given)'],
  ],
])('a run that skips, with %j, exits %i', (env, status, lines) => {
  const cwd = scratchDirectory();
  writeFileSync(join(cwd, 'skips.test.js'), SKIPS);
  writeFileSync(
    join(cwd, 'vitest.config.mjs'),
    `import { noSkipsInCi } from ${JSON.stringify(resolve('test/support/no-skips.ts'))};
     export default { plugins: [noSkipsInCi()] };`,
  );
  const vitest = resolve('node_modules/vitest/vitest.mjs');
  const run = spawnSync(process.execPath, [vitest, 'run', '--globals', '--reporter=dot'], { cwd, env });
  expect(run.stderr.toString().split('\n').filter(Boolean)).toEqual(lines);
  expect(run.status).toBe(status);
});
