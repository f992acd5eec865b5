import './network.js';
import { expect, test } from 'vitest';
import { LIES } from './liar.js';
import { tryMatch } from './trial.js';

async function tryMatches(first, count, names) {
  const trials = [];
  for (let seed = first; seed < first + count; seed++) trials.push(await tryMatch(seed, names));
  return trials;
}

test.each([1, 9])(
  'an honest house is proved, whatever befalls the players (seeds from %i) @soak',
  async (first) => {
    const trials = await tryMatches(first, 8, []);
    expect(trials.map(({ outcome }) => outcome)).toContain('no lie: proved');
  },
);

test.each(Object.keys(LIES).map((name, index) => [name, index]))(
  'a house that %s gets no false proof @soak',
  async (name, index) => {
    // Two seeds in a row have sealed dice and another scheme. Not every match gives a lie its chance.
    const told = [];
    for (let seed = 100 * index; seed < 100 * index + 12 && !told.includes(name); seed += 2)
      told.push(...(await tryMatches(seed, 2, [name])).flatMap((trial) => trial.told));
    expect(told).toContain(name);
  },
);

test('nor does one that tells two lies @soak', async () => {
  expect((await tryMatches(1, 12)).map(({ told }) => told.length)).toContain(2);
});
