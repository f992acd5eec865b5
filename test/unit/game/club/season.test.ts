import { expect, test } from 'vitest';
import { scoresOf, seasonTableOf } from '../../../../src/game/club/season.js';

const pointsOf = (finishers) =>
  scoresOf(finishers.map((one, index) => ({ member: index + 1, division: 1, won: 0, ...one }))).map(
    ({ points }) => points,
  );

test.for([
  ['a knockout of eight', [1, 2, 3, 3, 5, 5, 5, 5].map((place) => ({ place })), [8, 7, 5, 5, 1, 1, 1, 1]],
  ['a guest, who scores nothing', [{ place: 1 }, { place: 2, member: undefined }, { place: 3 }], [3, 1]],
  ['one who never played', [{ place: 1 }, { place: 2 }, { place: 3, hasDefaulted: true }], [3, 2]],
  [
    'two divisions',
    [{ place: 1 }, { place: 2 }, { place: 1, division: 2 }, { place: 2, division: 2 }],
    [4, 3, 2, 1],
  ],
])('the points of %s', ([, finishers, points]) => expect(pointsOf(finishers)).toEqual(points));

test('a table goes by points and then by wins, and those who are level share a place', () => {
  const scores = [
    [1, 4, 1],
    [2, 3, 1],
    [2, 2, 1],
    [3, 5, 2],
    [4, 5, 3],
  ].map(([member, points, won]) => ({ member, points, won }));
  expect(seasonTableOf(scores).map(({ place, member, events }) => [place, member, events])).toEqual([
    [1, 4, 1],
    [2, 2, 2],
    [2, 3, 1],
    [4, 1, 1],
  ]);
});
