import { expect, test } from 'vitest';
import type { Situation } from '../../../src/engine/bot/index.js';
import { Appraisal } from '../../../src/engine/review/appraisal.js';
import { levelOf, performanceOf, prOf, review } from '../../../src/engine/review/index.js';
import { legalPlays } from '../../../src/game/rules/index.js';
import { SHORT_MATCH, sideOf } from './support.js';

const MONEY = { own: Number.POSITIVE_INFINITY, opp: Number.POSITIVE_INFINITY };
const START = { 6: 5, 8: 3, 13: 5, 24: 2 };

function situation(own, opp, rest = {}): Situation {
  const position = { own: sideOf(own), opp: sideOf(opp) };
  const cube = { value: 1, owner: null };
  return { variant: 'backgammon', position, cube, away: MONEY, crawford: false, ...rest };
}

test('PR is 500 times the loss of the decisions that count, for each of them', () => {
  const reviewed = review(SHORT_MATCH);
  const counted = reviewed.games
    .flatMap(({ turns, cubes }) => [...turns, ...cubes])
    .filter(({ seat, counts }) => seat === 'black' && counts);
  const lost = counted.reduce((sum, { loss }) => sum + loss, 0);
  expect(lost).toBeGreaterThan(0.1);
  expect(reviewed.pr.black).toBeCloseTo((500 * lost) / counted.length, 1);
  expect(performanceOf(reviewed, 'black')).toMatchObject({
    checker: { decisions: 5 },
    cube: { decisions: 1 },
  });
});

test('a player who decided nothing has no PR', () => {
  expect(review(SHORT_MATCH.replace(/ +61: .*/s, '')).pr).toEqual({ white: 0, black: null });
});

test('matches are added up by their decisions, not by their ratings', () => {
  const [short, long] = [
    { decisions: 10, loss: 0.5 },
    { decisions: 90, loss: 0.5 },
  ];
  expect([prOf([short]), prOf([short, long]), prOf([])]).toEqual([25, 5, null]);
});

test.for([
  [0, 'world-champion'],
  [4.99, 'world-class'],
  [5, 'expert'],
  [20, 'casual'],
  [30, 'distracted'],
])('a PR of %d is %s', ([pr, level]) => {
  expect(levelOf(pr)).toBe(level);
});

test.for([
  ['the opening play', situation(START, START), true],
  ['a forced play', situation({ 1: 6 }, { 1: 6 }), false],
  ['a play in a race that is lost anyway', situation({ 4: 4, 5: 5, 6: 5 }, { 1: 2 }), false],
  ['a play in a close race', situation({ 1: 1, 2: 1, 5: 2 }, { 2: 2, 4: 2 }), true],
])('whether %s counts', ([, at, counts]) => {
  const [{ steps }] = legalPlays('backgammon', at.position, [2, 1]);
  expect(new Appraisal(at).judgePlay([2, 1], steps).counts).toBe(counts);
});

const NOTHING_TO_LOSE = { cube: { value: 2, owner: 'own' }, away: { own: 5, opp: 2 } };

test.for([
  ['far from a double', situation(START, START), false],
  ['close to a double', situation({ 2: 1, 5: 1 }, { 1: 1 }), true],
  ['sure to win either way', situation({ 1: 2 }, { 6: 4 }), false],
  ['far too good', situation({ 1: 4 }, { 13: 15 }), false],
  [
    'hopeless, when a double could lose nothing',
    situation({ 5: 5, 6: 5 }, { 2: 3, 3: 3 }, NOTHING_TO_LOSE),
    false,
  ],
])('whether rolling on counts when %s; a double and its answer always do', ([, at, counts]) => {
  const appraisal = new Appraisal(at);
  expect(['no-double', 'double', 'take', 'pass'].map((choice) => appraisal.judgeCube(choice).counts)).toEqual(
    [counts, true, true, true],
  );
});
