import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { LEVELS, shouldAcceptResignation, shouldDouble, shouldTake } from '../../../src/engine/bot/index.js';
import { fromOtherSide } from '../../../src/engine/bot/situation.js';
import { rulesOf } from '../../../src/game/rules/index.js';
import { anySituation, at, situation } from './situations.js';

const LAST_ROLL_14_OF_36 = at({ 5: 1, 3: 1 }, { 1: 1 });
const LAST_ROLL_23_OF_36 = at({ 4: 1, 2: 1 }, { 1: 1 });
const LAST_ROLL_34_OF_36 = at({ 3: 1, 1: 1 }, { 1: 1 });
const HOME = { 6: 5, 5: 4, 4: 3, 3: 2, 2: 1 };
const RACE_FAR_AHEAD = at(HOME, { 12: 3, 10: 2, 6: 4, 5: 3, 4: 3 });
const SURE_GAMMON = at({ 2: 2, 1: 2 }, { 12: 5, 10: 5, 6: 5 });

describe.each(['backgammon', 'long-nardy'])('the cube in %s', (variant) => {
  it.each([
    ['at the start', {}, false, true],
    ['an underdog on the last roll', { position: LAST_ROLL_14_OF_36 }, false, true],
    ['a slight favourite on the last roll', { position: LAST_ROLL_23_OF_36 }, true, true],
    ['a big favourite on the last roll', { position: LAST_ROLL_34_OF_36 }, true, false],
    ['far ahead in a race', { position: RACE_FAR_AHEAD }, true, false],
    ['too good to double', { position: SURE_GAMMON }, false, false],
    ['trailing after the Crawford game', { away: { own: 5, opp: 1 } }, true, true],
    ['against the free drop', { position: LAST_ROLL_23_OF_36, away: { own: 2, opp: 1 } }, true, false],
    [
      'leading, when the recube would be free',
      { position: LAST_ROLL_23_OF_36, away: { own: 4, opp: 15 }, cube: { value: 2, owner: 'own' } },
      false,
      true,
    ],
    [
      'holding a cube that loses the match anyway',
      { position: LAST_ROLL_14_OF_36, away: { own: 6, opp: 2 }, cube: { value: 2, owner: 'own' } },
      true,
      true,
    ],
  ])('%s', (_, changes, doubles, takes) => {
    const now = situation({ variant, ...changes });
    expect([shouldDouble(now, 'expert'), shouldTake(fromOtherSide(now), 'expert')]).toEqual([doubles, takes]);
  });
});

describe.each(LEVELS)('%s', (level) => {
  it.each([
    ['without a cube', { cube: null }],
    ['in the Crawford game', { away: { own: 3, opp: 1 }, crawford: true }],
    ["with the opponent's cube", { cube: { value: 2, owner: 'opp' } }],
    ['with a dead cube', { away: { own: 2, opp: 5 }, cube: { value: 2, owner: 'own' } }],
  ])('never doubles %s', (_, changes) => {
    expect(shouldDouble(situation({ position: RACE_FAR_AHEAD, ...changes }), level)).toBe(false);
  });

  it('takes when a pass would lose the match', () => {
    const doubler = situation({ position: SURE_GAMMON, away: { own: 1, opp: 5 } });
    expect(shouldTake(fromOtherSide(doubler), level)).toBe(true);
  });
});

describe('a resignation', () => {
  it.each([
    ['a single game at the start', {}, 1, true],
    ['a single game in a won race', { position: RACE_FAR_AHEAD }, 1, true],
    ['a single game to dodge a gammon', { position: SURE_GAMMON }, 1, false],
    ['the gammon that is coming', { position: SURE_GAMMON }, 2, true],
    ['a single game that wins the match', { position: SURE_GAMMON, away: { own: 1, opp: 5 } }, 1, true],
    ['an oin to dodge a mars', { variant: 'long-nardy', position: SURE_GAMMON, cube: null }, 1, false],
  ])('of %s', (_, changes, value, accepted) => {
    expect(shouldAcceptResignation(situation(changes), value, 'own')).toBe(accepted);
    expect(shouldAcceptResignation(situation(changes), value, 'opp')).toBe(accepted);
  });

  it('of the most that can be won is always accepted', () => {
    fc.assert(
      fc.property(anySituation, fc.constantFrom('own', 'opp'), (now, onRoll) =>
        shouldAcceptResignation(now, rulesOf(now.variant).highestWin, onRoll),
      ),
      { numRuns: 60 },
    );
  });
});
