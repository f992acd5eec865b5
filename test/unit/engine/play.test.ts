import fc from 'fast-check';
import { describe, expect, it, vi } from 'vitest';
import { Evaluator } from '../../../src/engine/bot/evaluator.js';
import { choosePlay, LEVELS, shouldDouble } from '../../../src/engine/bot/index.js';
import { applySteps, playObstacle } from '../../../src/game/rules/index.js';
import { anyRoll, anySituation, at, situation } from './situations.js';

function expectPlay(now, roll, steps, level = 'expert') {
  const after = (made) => applySteps(now.variant, now.position, made);
  expect(after(choosePlay(now, roll, level))).toEqual(after(steps));
}

describe.each(LEVELS)('%s', (level) => {
  it('plays legally, and the same again whatever it was asked in between', () => {
    fc.assert(
      fc.property(anySituation, anyRoll, (now, roll) => {
        const steps = choosePlay(now, roll, level);
        expect(playObstacle(now.variant, now.position, roll, steps)).toBeUndefined();
        choosePlay(situation({ variant: now.variant }), [2, 1], 'beginner');
        expect(choosePlay(structuredClone(now), [roll[1], roll[0]], level)).toEqual(steps);
      }),
      { numRuns: 60 },
    );
  });

  it('makes no step against a closed board', () => {
    const position = at({ 25: 1, 6: 14 }, { 1: 2, 2: 2, 3: 2, 4: 2, 5: 2, 6: 5 });
    expect(choosePlay(situation({ position }), [6, 3], level)).toEqual([]);
  });

  it('ends the game when it can', () => {
    const position = at({ 4: 1, 1: 1 }, { 1: 1 });
    expectPlay(
      situation({ position }),
      [4, 1],
      [
        [4, 0],
        [1, 0],
      ],
      level,
    );
  });
});

describe('expert', () => {
  // biome-ignore format: a table
  it.each([
    { roll: [3, 1], steps: [[8, 5], [6, 5]] },
    { roll: [4, 2], steps: [[8, 4], [6, 4]] },
    { roll: [6, 1], steps: [[13, 7], [8, 7]] },
    { roll: [6, 5], steps: [[24, 18], [18, 13]] },
  ])('opens $roll by the book', ({ roll, steps }) => expectPlay(situation(), roll, steps));

  it.each(['backgammon', 'long-nardy'])('bears off to save the gammon in %s', (variant) => {
    const position = at({ 7: 1, 6: 7, 5: 5, 2: 2 }, { 1: 2 });
    expectPlay(
      situation({ variant, position }),
      [2, 1],
      [
        [7, 6],
        [2, 0],
      ],
    );
  });

  it.each([
    { name: 'a sure win', position: at({ 6: 1, 2: 1, 1: 1 }, { 6: 14 }) },
    { name: 'a sure loss', position: at({ 6: 10, 2: 1, 1: 1 }, { 1: 1 }) },
  ])('keeps bearing off in $name', ({ position }) => {
    expectPlay(
      situation({ position }),
      [2, 1],
      [
        [2, 0],
        [1, 0],
      ],
    );
  });

  it.each([
    ['a play', (now) => choosePlay(now, [1, 1], 'expert')],
    ['a double', (now) => shouldDouble(now, 'expert')],
  ])('bounds its work on %s where both sides have thousands of plays', (_, decide) => {
    const blots = Object.fromEntries(Array.from({ length: 12 }, (_, index) => [13 + index, 1]));
    const outlook = vi.spyOn(Evaluator.prototype, 'outlook');
    decide(situation({ position: at(blots, blots) }));
    const searches = (plies) => outlook.mock.calls.filter((call) => call[1] === plies).length;
    expect(searches(1) + searches(2)).toBeGreaterThan(0);
    expect(searches(1)).toBeLessThanOrEqual(8);
    expect(searches(2)).toBeLessThanOrEqual(4);
    outlook.mockRestore();
  });
});

it.each([
  ['level', () => choosePlay(situation(), [3, 1], 'master'), /Unknown level "master"/],
  ['variant', () => choosePlay({ ...situation(), variant: 'plakoto' }, [3, 1], 'expert'), /Unknown variant/],
  ['roll', () => choosePlay(situation(), [7, 1], 'expert'), /two dice from 1 to 6/],
])('names a bad %s', (_, ask, message) => expect(ask).toThrow(message));
