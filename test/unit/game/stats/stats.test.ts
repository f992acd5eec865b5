import { describe, expect, it } from 'vitest';
import { makeSequence, throwsOf } from '../../../../src/game/dice/index.js';
import {
  addCounts,
  amongMany,
  chanceOfStreak,
  countDice,
  diceStatistics,
  IMPROBABLE_BELOW,
  improbability,
  NO_DICE,
  rollsPerStreak,
  streaksOf,
} from '../../../../src/game/stats/index.js';
import { seededRandom, seededSequence } from '../../../support/simulation.js';

const honest = Array.from({ length: 400 }, (_, seed) => seededSequence(seed));
const pips = ([a, b]) => (a + b) * (a === b ? 2 : 1);

/** Every run of `rolls` throws, as doubles and others, with its chance. */
function allRuns(rolls) {
  return Array.from({ length: 2 ** rolls }, (_, bits) => {
    const throws = Array.from({ length: rolls }, (_roll, index) => [1, (bits >> index) & 1 ? 1 : 2]);
    return { throws, chance: throws.reduce((chance, [, die]) => (chance * (die === 1 ? 1 : 5)) / 6, 1) };
  });
}

describe('streaks of doubles', () => {
  it('of exactly four come about once in 1,900 rolls', () => {
    expect(rollsPerStreak(4)).toBeCloseTo(1866.24);
  });

  it.each([0, 1, 3, 9])('in %i rolls are as likely as enumeration says', (rolls) => {
    const runs = allRuns(rolls);
    const mean = (of) => runs.reduce((sum, { throws, chance }) => sum + chance * Number(of(throws)), 0);
    for (const length of [1, 2, 3, 4, 5]) {
      const reaches = (throws) => streaksOf(throws).some((streak) => streak >= length);
      expect(chanceOfStreak(length, rolls)).toBeCloseTo(mean(reaches), 12);
      const expected = countDice(runs[0].throws).expectedStreaks[length - 1];
      expect(expected).toBeCloseTo(
        mean((throws) => countDice(throws).streaks[length - 1]),
        12,
      );
    }
  });
});

describe('dice statistics', () => {
  it('count outcomes, faces, doubles and streaks over several runs', () => {
    const counts = ['6:6 1:1 1:2 3:3', '3:3 2:1'].map(throwsOf).map(countDice).reduce(addCounts, NO_DICE);
    const { throws, outcomes, faces, doubles, streaks } = diceStatistics(counts);
    expect([throws, outcomes.observed[14], outcomes.observed[1]]).toEqual([6, 2, 1]);
    expect([faces.observed, doubles.observed, streaks.observed]).toEqual([
      [4, 2, 4, 0, 0, 2],
      [4, 2],
      [2, 1, 0, 0, 0],
    ]);
    expect([outcomes, faces, doubles, streaks].map(({ pValue }) => pValue)).toEqual([null, null, null, null]);
  });

  it('give the tabled p-value', () => {
    // 42 doubles in 180 throws is 2.4 standard deviations above the mean.
    const throws = Array.from({ length: 180 }, (_, index) => [1, index < 42 ? 1 : 2]);
    expect(diceStatistics(countDice(throws)).doubles.pValue).toBeCloseTo(0.016395, 5);
  });

  it.each(['outcomes', 'faces', 'doubles', 'streaks'])(
    'give honest %s a p-value under 0.1 about one time in ten',
    (name) => {
      const low = honest.filter(
        (sequence) => diceStatistics(countDice(throwsOf(sequence)))[name].pValue < 0.1,
      );
      expect(low.length).toBeGreaterThan(20);
      expect(low.length).toBeLessThan(60);
    },
  );

  it('notice doubles that are as many as they should be, but come in pairs', () => {
    const throws = Array.from({ length: 1200 }, (_, index) => [1, index % 12 < 2 ? 1 : 2]);
    const { doubles, streaks } = diceStatistics(countDice(throws));
    expect(doubles.pValue).toBeCloseTo(1);
    expect(streaks.pValue).toBeLessThan(1e-9);
  });
});

describe('improbability', () => {
  const pValues = honest.map((sequence) => improbability(sequence).pValue);

  it.each([0.5, 0.1, 0.01, 1e-4])('is below %d for no more than that share of honest sequences', (level) => {
    expect(pValues.filter((pValue) => pValue < level).length).toBeLessThanOrEqual(level * honest.length);
  });

  const random = seededRandom('loaded');
  const die = () => 1 + Math.floor(random() * 6);
  const fair = () => [die(), die()];
  const highest = (count) => Array.from({ length: count }, fair).sort((a, b) => pips(b) - pips(a))[0];
  const loaded = (count, roll, from = 0) =>
    seededSequence(
      random(),
      Array.from({ length: from + count }, (_, index) => (index < from ? fair() : roll(index))),
    );

  it.each([
    ['all 6:6', () => loaded(1000, () => [6, 6])],
    ['twelve 6:6 where play begins', () => loaded(12, () => [6, 6], 16)],
    [
      'every other throw a double in the first hundred',
      () => loaded(100, (n) => (n % 2 ? fair() : Array(2).fill(die()))),
    ],
    ['no 1 or 2 in the first sixty', () => loaded(60, () => [0, 0].map(() => 3 + Math.floor(random() * 4)))],
    ['the higher of three throws in the first hundred', () => loaded(100, () => highest(3))],
    ['the higher of two throws in the first two hundred', () => loaded(200, () => highest(2))],
    ['all 36 throws in turn', () => loaded(1000, (n) => [(Math.floor(n / 6) % 6) + 1, (n % 6) + 1])],
  ])('notices %s', (_name, make) => {
    for (let trial = 0; trial < 10; trial++)
      expect(improbability(make()).pValue).toBeLessThan(IMPROBABLE_BELOW);
  });

  it('notices twelve big doubles in a row, wherever in the game and from whichever place it began', () => {
    const bigDouble = () => Array(2).fill(4 + Math.floor(random() * 3));
    for (let start = 1; start <= 16; start++)
      for (const later of [0, 1, 2, 7, 25, 40]) {
        const { pValue } = improbability(loaded(12, bigDouble, start - 1 + later), start);
        expect(pValue, `from ${start}, ${later} throws later`).toBeLessThan(IMPROBABLE_BELOW);
      }
  });

  it('names the kind of loading, and never gives a p-value of 0', () => {
    const doubles = makeSequence(Array.from({ length: 1000 }, () => Array(2).fill(die())));
    const { loading, pValue } = improbability(doubles);
    expect([loading, pValue > 0]).toEqual(['doubles', true]);
  });

  it('allows for the number of sequences looked at', () => {
    expect([amongMany(1e-7, 1000), amongMany(0.01, 1000)]).toEqual([expect.closeTo(1e-4, 10), 1]);
  });
});
