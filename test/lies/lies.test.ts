import { expect, test } from 'vitest';
import { LIES } from './lies.js';
import { tryLie } from './trial.js';

const SEEDS = [1, 2, 3, 4, 5, 6];

test('a house that tells no lie is proved, so it is the lies that are caught', async () => {
  const trials = await Promise.all(SEEDS.map((seed) => tryLie(seed, 'none')));
  expect(trials.map(({ outcome }) => outcome)).toEqual(SEEDS.map(() => 'untold'));
});

test.each(Object.keys(LIES).map((kind, index) => [kind, index]))(
  'a house that %s gets no false proof',
  async (kind, index) => {
    const trials = await Promise.all(SEEDS.map((seed) => tryLie(100 * index + seed, kind)));
    expect(trials.filter(({ outcome }) => outcome !== 'untold')).not.toEqual([]);
  },
);
