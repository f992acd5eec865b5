import { expect, test } from 'vitest';
import { analyse } from '../../../src/engine/analysis/analyse.js';
import { readPosition } from '../../../src/engine/analysis/read-position.js';
import { review } from '../../../src/engine/review/index.js';
import { positionBefore } from '../../../src/engine/review/position-ids.js';
import { SHORT_MATCH } from '../../integration/review/support.js';

const analysed = (id) => analyse(readPosition(id));

test.each([1, -1])('lists the plays best first, with player %i on roll', (turn) => {
  const { plays } = analysed(`XGID=-b----E-C---eE---c-e----B-:0:0:${turn}:31:0:0:0:0:10`);
  expect(plays[0]).toMatchObject({ notation: '8/5 6/5', equity: expect.closeTo(0.21, 1) });
  expect(plays[0].chances).toMatchObject({
    win: expect.closeTo(0.55, 1),
    winGammon: expect.closeTo(0.17, 1),
  });
  expect(plays.length).toBeGreaterThan(10);
  expect(plays).toEqual(plays.toSorted((a, b) => b.equity - a.equity));
});

test('a play that was tried loses what the review says', () => {
  const reviewed = review(SHORT_MATCH);
  const [game] = reviewed.games;
  const blunder = game.turns[1];
  const { plays } = analyse(positionBefore(reviewed, game, blunder), [blunder.steps]);
  const made = plays.find(({ steps }) => steps === blunder.steps);
  expect(plays[0].equity - made.equity).toBeCloseTo(blunder.loss, 3);
});

test('a roll that cannot be played has one empty play', () => {
  const { plays } = analysed('XGID=------N------------bbbbbbA:0:0:1:66:0:0:0:0:10');
  expect(plays).toMatchObject([{ notation: '', steps: [] }]);
});

// One checker on the 6-point comes off with 27 rolls of 36, and the opponent needs only one roll.
test.each([
  ['0:0:1:00:0:0:0:0:10', { noDouble: 0.5, take: 1, pass: 1 }],
  ['2:1:1:D:0:0:0:0:10', { noDouble: 0.5, take: 1, pass: 1 }],
  ['1:-1:1:00:0:0:0:0:10', { noDouble: 0.5, take: null, pass: null, action: 'cannot-double' }],
  ['0:0:1:00:2:4:1:5:10', { noDouble: 0.5, take: null, action: 'cannot-double' }],
])('works out a last roll with %s', (fields, cube) => {
  expect(analysed(`XGID=------A-----------------a-:${fields}`).cube).toMatchObject({
    ...cube,
    chances: { win: 0.75 },
  });
});

test('the Jacoby rule leaves nobody too good to double', () => {
  const action = (rule) => analysed(`XGID=cBBBBBC-B----------bbbbbb-:0:0:1:00:0:0:${rule}:0:10`).cube.action;
  expect([action(0), action(1)]).toEqual(['too-good', 'double-pass']);
});

test('analyses long nardy', () => {
  const { plays } = analysed('LNID=------------o-----------O-:0:0:-1:66:0:0:0:0:0');
  expect(plays).toMatchObject([{ notation: '24/18(2)', chances: { winBackgammon: 0 } }]);
});
