import { statSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { randomNetwork } from '../../scripts/train/learner.js';
import { seededRandom } from '../../scripts/train/random.js';
import { INPUTS } from '../../src/bot/features.js';
import { knowledgeOf } from '../../src/bot/knowledge.js';
import { Runner } from '../../src/bot/network.js';
import { chanceToReach } from '../../src/bot/point-sets.js';
import { makeWeightsFile, parseWeightsFile } from '../../src/bot/weights-file.js';
import { VARIANTS } from '../../src/rules/index.js';

function runNaively(network, inputs) {
  return network.reduce((signal, { outputs, weights }, depth) => {
    const fed = [...signal.map((value) => (depth === 0 ? value : Math.max(value, 0))), 1];
    return Array.from({ length: outputs }, (_, unit) =>
      fed.reduce((sum, value, input) => sum + value * weights[input * outputs + unit], 0),
    );
  }, inputs);
}

it('a runner agrees with plain matrix products over any series of inputs', () => {
  const random = seededRandom('runner');
  const network = randomNetwork([9, 7, 5, 3], random);
  for (const { weights } of network) weights.set(weights.map(() => random() - 0.5));
  const inputs = fc.array(fc.constantFrom(0, 0, 1, 0.25, -2), { minLength: 9, maxLength: 9 });
  fc.assert(
    fc.property(fc.array(inputs), (series) => {
      const runner = new Runner(network);
      for (const values of series) {
        const expected = runNaively(network, values).map((sum) => expect.closeTo(sum, 10));
        expect([...runner.run(Float64Array.from(values))]).toEqual(expected);
      }
    }),
  );
});

it.each([
  [1, 11],
  [2, 12],
  [4, 15],
  [6, 17],
  [7, 6],
  [12, 3],
  [13, 0],
  [20, 1],
])('a blot %i pips away is hit by %i rolls', (distance, rolls) => {
  expect(chanceToReach(1 << 24, 1 << (24 - distance), 0)).toBe(rolls / 36);
});

describe('a weights file', () => {
  const file = makeWeightsFile(randomNetwork([4, 3, 2], seededRandom('file')));

  it('is the same after reading and writing', () => {
    expect(JSON.stringify(makeWeightsFile(parseWeightsFile(file)))).toBe(JSON.stringify(file));
  });

  it.each([
    ['another format', { ...file, format: 2 }, /format 2/],
    ['missing weights', { ...file, layers: [{ inputs: 4, outputs: 3, weights: [1] }] }, /needs 15/],
  ])('is refused with %s', (_, damaged, message) => expect(() => parseWeightsFile(damaged)).toThrow(message));

  it.each(VARIANTS)('for %s fits the inputs and is under 300 KB', (variant) => {
    expect(knowledgeOf(variant).network[0].inputs).toBe(INPUTS);
    expect(statSync(new URL(`../../src/bot/weights/${variant}.json`, import.meta.url)).size).toBeLessThan(
      300_000,
    );
  });
});
