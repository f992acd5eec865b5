import { expect, test } from 'vitest';
import { loadOver, untilLull } from '../../../../src/server/admin/audit/lull.js';

const { signal } = new AbortController();

test.each([
  ['begins at the first look on a calm node', () => 0.1, 200],
  ['waits for a peak to pass', (waited) => (waited <= 1000 ? 0.9 : 0.1), 1200],
  ['waits a minute at most', () => 1, 60_000],
])('the audit %s', async (_name, loadAt, expected) => {
  let waited = 0;
  await untilLull(signal, async (ms) => {
    waited += ms;
    return loadAt(waited);
  });
  expect(waited).toBe(expected);
});

test('a thread that always has more to do is fully loaded', async () => {
  let work = setImmediate(function more() {
    work = setImmediate(more);
  });
  const load = await loadOver(20, signal).finally(() => clearImmediate(work));
  expect(load).toBeGreaterThan(0.6);
});
