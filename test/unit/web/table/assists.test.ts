import { describe, expect, it } from 'vitest';
import { makeSide } from '../../../../src/game/rules/index.js';
import { assistFor } from '../../../../src/web/table/assists.js';
import { Simulation } from '../../../support/simulation.js';

const { state } = await new Simulation().start();
const ALL = { autoRoll: true, playForced: true };
const NONE = { autoRoll: false, playForced: false };
const TO_ROLL = { turn: 'white', phase: 'roll', roll: null, turnsPlayed: 2 };
const NO_CUBE = { ...TO_ROLL, cube: null };
const onBar = (black) => ({
  turn: 'white',
  phase: 'move',
  roll: [6, 6],
  sides: { white: makeSide({ 25: 1, 1: 14 }), black: makeSide(black) },
});
const FORCED = onBar({ 12: 2, 2: 13 });

describe('what is done for the player', () => {
  it.each([
    ['passes with no legal move, unasked', onBar({ 6: 15 }), NONE, { type: 'play', steps: [] }],
    ['plays a forced move when asked to', FORCED, ALL, { type: 'play', steps: [[25, 19]] }],
    ['leaves a forced move otherwise', FORCED, NONE, undefined],
    ['never chooses between two moves', { turn: 'white', phase: 'move', roll: [3, 1] }, ALL, undefined],
    ['rolls when asked to', NO_CUBE, ALL, { type: 'roll' }],
    ['does not roll unasked', NO_CUBE, NONE, undefined],
    ['never rolls past a chance to double', TO_ROLL, ALL, undefined],
    [
      'never rolls past an offer to resign',
      { ...NO_CUBE, resignation: { seat: 'black', value: 1 } },
      ALL,
      undefined,
    ],
    ['does nothing on the other turn', { ...NO_CUBE, turn: 'black' }, ALL, undefined],
  ])('%s', (_, table, preferences, command) => {
    expect(assistFor({ ...state, table: { ...state.table, ...table } }, 'white', preferences)).toEqual(
      command,
    );
  });
});
