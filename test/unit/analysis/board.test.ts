import { expect, test } from 'vitest';
import { parseTriedPlay } from '../../../src/engine/analysis/address.js';
import { advance, bestAction, canDouble } from '../../../src/engine/analysis/advance.js';
import { analyse } from '../../../src/engine/analysis/analyse.js';
import { openingPosition } from '../../../src/engine/analysis/match-position.js';
import { readPosition } from '../../../src/engine/analysis/read-position.js';
import { addChecker, removeChecker, withTerms } from '../../../src/engine/analysis/set-up.js';
import { makeId } from '../../../src/engine/analysis/xgid.js';

const START = 'XGID=-b----E-C---eE---c-e----B-';

test.each([
  ['8-5-6-5', true],
  ['8-5', false],
  ['8-4-6-5', false],
  ['99-96-0-0', false],
  ['8-5-6', false],
  ['<b>', false],
])('an address may ask for the play %s: %s', (text, isLegal) => {
  expect(parseTriedPlay(readPosition(`${START}:0:0:1:31:0:0:0:0:10`), text) !== undefined).toBe(isLegal);
});

test.each([
  ['------A-----------------a-:0:0:1:00:0:0:0:0:10', 'doubled'],
  ['------A-----------------a-:1:-1:1:00:0:0:0:0:10', 'thrown'],
  ['-A----------------------a-:0:0:1:D:0:0:0:0:10', 'dropped'],
  ['------B-----------------a-:0:0:1:D:0:0:0:0:10', 'took'],
  ['------A-----------------a-:0:0:1:65:0:0:0:0:10', 'played'],
])('at %s the computer has %s', (id, type) => {
  const position = readPosition(`XGID=${id}`);
  expect(bestAction(position, analyse(position), () => [2, 1]).type).toBe(type);
});

test('a double that is taken gives the taker the cube, up to its limit', () => {
  const doubled = advance(readPosition(`${START}:11:1:1:00:0:0:0:0:10`), { type: 'doubled' }).position;
  const { position } = advance(doubled, { type: 'took' });
  expect(makeId(position)).toBe(`${START}:12:-1:1:00:0:0:0:0:10`);
  expect(canDouble({ ...position, turn: 'black' })).toBe(false);
});

test.each([
  ['0:0:1:21:0:0:0', 2],
  ['0:0:1:21:0:0:1', 1],
  ['1:1:1:21:0:0:1', 4],
])('a gammon with %s brings %i points', (fields, points) => {
  const position = readPosition(`XGID=-A-----------------o------:${fields}:0:10`);
  expect(advance(position, { type: 'played', steps: [[1, 0]] }).result).toMatchObject({ points });
});

test('a checker that is added takes the point, and there is no sixteenth', () => {
  const start = openingPosition('backgammon');
  expect(addChecker(start, 'black', 6)).toBeUndefined();
  const moved = addChecker(removeChecker(start, 'black', 1), 'black', 6);
  expect(makeId(moved)).toContain('=-a----a-C---eE');
  expect(moved.sides.white[0]).toBe(5);
});

test('a shorter match keeps a score that it can have, and a longer one is past no Crawford game', () => {
  const crawford = readPosition(`${START}:0:0:1:00:6:1:1:7:10`);
  expect(withTerms(crawford, { length: 3 })).toMatchObject({ score: { white: 2, black: 1 }, crawford: true });
  expect(withTerms(crawford, { length: 9 }).crawford).toBe(false);
});
