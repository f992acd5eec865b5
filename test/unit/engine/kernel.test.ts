import { statSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { hashOfSources } from '../../../scripts/train/sources.js';
import compiled from '../../../src/engine/bot/compiled.json' with { type: 'json' };
import { JUDGED_BYTES } from '../../../src/engine/bot/kernel.js';
import { startEvaluator } from '../../../src/engine/bot/model.js';
import { RESULTS } from '../../../src/engine/bot/outcomes.js';
import { ROLLS } from '../../../src/engine/bot/rolls.js';
import { makeWeightsFile, readWeightsFile } from '../../../src/engine/bot/weights-file.js';
import { flip, hasBorneOffAll, legalPlays, positionKey, VARIANTS } from '../../../src/game/rules/index.js';
import { anySituation, at, side } from './situations.js';

const evaluators = (path) =>
  Object.fromEntries(VARIANTS.map((variant) => [variant, startEvaluator(variant, path)]));
const [vector, plain] = [evaluators('vector'), evaluators('plain')];

it('is compiled from the sources as they are: `npm run compile:kernel`', () => {
  expect(compiled.sources).toBe(hashOfSources());
});

it('finds the same plays as the rules', () => {
  fc.assert(
    fc.property(anySituation, ({ variant, position }) => {
      const { kernel } = vector[variant];
      for (const { dice } of ROLLS) {
        const length = kernel.run.listPlays(kernel.write(position), ...dice);
        const found = Array.from({ length }, (_, play) =>
          kernel.positionAt(kernel.run.PLAYS.value + play * JUDGED_BYTES),
        );
        const legal = legalPlays(variant, position, dice).map(({ result }) => result);
        expect(new Set(found.map(positionKey))).toEqual(
          new Set((legal.length > 0 ? legal : [position]).map(positionKey)),
        );
      }
    }),
    { numRuns: 60 },
  );
});

it('gives the same numbers on both paths, to the last bit', () => {
  fc.assert(
    fc.property(anySituation, ({ variant, position }) => {
      expect(plain[variant].outlook(position, 1, RESULTS)).toEqual(
        vector[variant].outlook(position, 1, RESULTS),
      );
    }),
    { numRuns: 30 },
  );
});

it('judges a position by its difference from the last one as it does afresh', () => {
  fc.assert(
    fc.property(anySituation, ({ variant, position }) => {
      const evaluator = vector[variant];
      const { kernel } = evaluator;
      const { futures } = evaluator.outlook(position, 1, RESULTS);
      const played = futures.map((_, roll) =>
        kernel.positionAt(kernel.run.FUTURES.value + roll * JUDGED_BYTES),
      );
      expect(futures.map(({ outcomes }) => outcomes)).toEqual(
        played.map((result) => evaluator.beforeRoll(flip(result)).map((chance) => expect.closeTo(chance, 4))),
      );
    }),
    { numRuns: 20 },
  );
});

describe('the bear-off table', () => {
  const winning = (position) => vector.backgammon.beforeRoll(position)[RESULTS.indexOf(1)];
  const known = new Map();

  /** With the best play of both sides, by trying everything. */
  function solved(position) {
    if (hasBorneOffAll(position.opp)) return 0;
    const key = positionKey(position);
    const best = (dice) =>
      Math.max(...legalPlays('backgammon', position, dice).map(({ result }) => 1 - solved(flip(result))));
    if (!known.has(key))
      known.set(
        key,
        ROLLS.reduce((sum, { dice, chance }) => sum + chance * best(dice), 0),
      );
    return known.get(key);
  }

  it.each([
    [{ 6: 1 }, 27],
    [{ 5: 1, 2: 1 }, 19],
    [{ 6: 2 }, 4],
    [{ 1: 4 }, 6],
  ])('takes %j off with %i rolls of 36', (own, rolls) => {
    expect(winning(at(own, { 1: 1 }))).toBeCloseTo(rolls / 36, 5);
  });

  it('agrees with a full search of short endings', () => {
    const few = fc
      .array(fc.integer({ min: 1, max: 6 }), { minLength: 1, maxLength: 3 })
      .map((points) =>
        side(
          Object.fromEntries(
            points.map((point) => [point, points.filter((other) => other === point).length]),
          ),
        ),
      );
    fc.assert(
      fc.property(few, few, (own, opp) => Math.abs(winning({ own, opp }) - solved({ own, opp })) < 0.002),
      { numRuns: 20 },
    );
  });
});

describe('a weights file', () => {
  const weights = Float32Array.of(0, 1.5, -0.25, 1 / 2048);
  const file = makeWeightsFile(weights);

  it('is the same after writing and reading', () => {
    const read = new Float32Array(4);
    readWeightsFile(file, read);
    expect(read).toEqual(weights);
  });

  it.each([
    ['another format', { ...file, format: 1 }, 4, /format 1/],
    ['missing weights', file, 5, /4 weights where the networks need 5/],
  ])('is refused with %s', (_, damaged, count, message) => {
    expect(() => readWeightsFile(damaged, new Float32Array(count))).toThrow(message);
  });

  it.each(VARIANTS)('for %s is under 300 KB', (variant) => {
    expect(
      statSync(new URL(`../../../src/engine/bot/weights/${variant}.json`, import.meta.url)).size,
    ).toBeLessThan(300_000);
  });
});
