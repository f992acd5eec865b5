import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import {
  applySteps,
  beginTurn,
  flip,
  hasBorneOffAll,
  legalPlays,
  makeSide,
  nextSteps,
  playObstacle,
  positionKey,
  rulesOf,
  startPosition,
  VARIANTS,
  whyNot,
} from '../../../../src/game/rules/index.js';
import { possibleSteps } from '../../../../src/game/rules/turn.js';
import { outsideData } from '../../../support/outside-data.js';

const board = (own, opp) => ({ own: makeSide(own), opp: makeSide(opp) });
const stepsOf = (text) => (text ? text.split(' ').map((step) => step.split('/').map(Number)) : []);
const keysOf = (positions) => positions.map(positionKey).sort();

describe.each([
  ['backgammon', 'backgammon-plays.jsonl.gz', 2008],
  ['long-nardy', 'nardy-plays.jsonl.gz', 1292],
])('%s against independent engines', (variant, file, count) => {
  test('lists the same results for every case', ({ skip }) => {
    const cases = outsideData(file, skip);
    expect(cases).toHaveLength(count);
    for (const { own, opp, dice, results } of cases) {
      const found = legalPlays(variant, { own, opp }, dice).map((play) => play.result);
      expect(keysOf(found), JSON.stringify({ own, opp, dice })).toEqual(keysOf(results));
    }
  });
});

// biome-ignore format: a table
test.each([
  ['enters before anything else', { 25: 1, 13: 14 }, { 6: 15 }, [3, 1], '13/10 25/24', 'bar-first'],
  ['cannot land on two checkers', { 13: 15 }, { 15: 2, 6: 13 }, [3, 1], '13/10 13/12', 'point-closed'],
  ['lands legally after each die', { 13: 15 }, { 15: 2, 13: 2, 6: 11 }, [3, 1], '13/9', 'no-such-die'],
  ['plays both dice', { 13: 15 }, { 6: 15 }, [3, 1], '13/10', 'dice-unplayed'],
  ['plays a double four times', { 13: 15 }, { 6: 15 }, [2, 2], '13/11 13/11 13/11', 'dice-unplayed'],
  ['plays the higher of two that exclude each other', { 24: 1, 1: 14 }, { 12: 2, 13: 13 }, [6, 5], '24/19', 'higher-die'],
  ['may stop after that higher die', { 24: 1, 1: 14 }, { 12: 2, 13: 13 }, [6, 5], '24/18', undefined],
  ['passes against a closed board', { 25: 1, 13: 14 }, { 6: 5, 5: 2, 4: 2, 3: 2, 2: 2, 1: 2 }, [6, 5], '', undefined],
  ['bears off only from a full home', { 7: 1, 3: 14 }, { 6: 15 }, [3, 1], '3/0 7/6', 'not-all-home'],
  ['comes home and bears off in one turn', { 7: 1, 3: 14 }, { 6: 15 }, [3, 1], '7/6 3/0', undefined],
  ['takes the highest checker with a larger die', { 4: 1, 2: 2, 0: 12 }, { 6: 15 }, [6, 5], '2/0 4/0', 'higher-checker'],
  ['wins with a die to spare', { 3: 1, 0: 14 }, { 6: 15 }, [6, 1], '3/0', undefined],
  ['does not move a checker that is not there', { 13: 15 }, { 6: 15 }, [3, 1], '8/5 6/5', 'no-checker'],
])('backgammon: %s', (_, own, opp, roll, steps, obstacle) => {
  expect(playObstacle('backgammon', board(own, opp), roll, stepsOf(steps))).toBe(obstacle);
});

const fivePrime = { 24: 9, 23: 1, 22: 1, 21: 1, 20: 1, 14: 2 };

// biome-ignore format: a table
test.each([
  ['takes one checker from the head', { 24: 15 }, { 24: 15 }, [6, 5], '24/18 24/19', 'head-limit'],
  ['takes two on a first 6:6', { 24: 15 }, { 24: 15 }, [6, 6], '24/18 24/18', undefined],
  ['takes two on a first 4:4', { 24: 15 }, { 24: 15 }, [4, 4], '24/20 24/20 20/16 20/16', undefined],
  ['takes two on a first 3:3', { 24: 15 }, { 24: 15 }, [3, 3], '24/21 24/21 21/18 21/18', undefined],
  ['never takes three', { 24: 15 }, { 24: 15 }, [3, 3], '24/21 24/21 24/21 21/18', 'head-limit'],
  ['takes one on a blocked first 5:5', { 24: 15 }, { 24: 14, 2: 1 }, [5, 5], '24/19 24/19', 'head-limit'],
  ['takes one on a later 6:6', { 24: 14, 1: 1 }, { 24: 15 }, [6, 6], '24/18 24/18', 'head-limit'],
  ['is stopped by a single checker', { 24: 15 }, { 24: 14, 9: 1 }, [3, 1], '24/21 21/20', 'point-closed'],
  ['may not shut in every checker', fivePrime, { 24: 15 }, [5, 1], '24/19 14/13', 'full-block'],
  ['may not do so in passing', fivePrime, { 24: 15 }, [5, 1], '24/19 19/18', 'full-block'],
  ['may block once a checker is past', fivePrime, { 24: 14, 6: 1 }, [5, 1], '24/19 14/13', undefined],
  ['may block once a checker is off', { 6: 9, 5: 1, 4: 1, 3: 1, 2: 3 }, { 24: 14, 0: 1 }, [1, 2], '2/1 6/4', undefined],
  ['may hold six across the ends of the other route', { 15: 9, 14: 1, 13: 1, 12: 1, 11: 3 }, { 20: 15 }, [1, 2], '11/10 15/13', undefined],
])('long nardy: %s', (_, own, opp, roll, steps, obstacle) => {
  expect(playObstacle('long-nardy', board(own, opp), roll, stepsOf(steps))).toBe(obstacle);
});

test.each([
  ['backgammon', { 0: 1, 24: 14 }, 1],
  ['backgammon', { 18: 15 }, 2],
  ['backgammon', { 19: 1, 6: 14 }, 3],
  ['backgammon', { 25: 1, 6: 14 }, 3],
  ['long-nardy', { 0: 1, 6: 14 }, 1],
  ['long-nardy', { 24: 15 }, 2],
])('%s: a loser at %j gives %i', (variant, loser, value) => {
  expect(rulesOf(variant).winValue(makeSide(loser))).toBe(value);
});

test('a hit sends the checker to the bar and leaves the earlier turn as it was', () => {
  const turn = beginTurn('backgammon', board({ 13: 15 }, { 15: 1, 6: 14 }), [3, 1]);
  expect(nextSteps(turn)[0].after.position).toEqual(board({ 13: 14, 10: 1 }, { 25: 1, 6: 14 }));
  expect(turn.position).toEqual(board({ 13: 15 }, { 15: 1, 6: 14 }));
});

test('only the order that plays both dice is offered, and the other says why', () => {
  const turn = beginTurn('backgammon', board({ 24: 1, 4: 14 }, { 7: 2, 13: 13 }), [6, 1]);
  expect(nextSteps(turn).map((option) => option.step)).toEqual([[24, 23]]);
  expect(whyNot(turn, 4, 1)).toBe('dice-unplayed');
  expect(whyNot(turn, 24, 6)).toBe('point-closed');
});

test('an unknown variant or a seven is named', () => {
  expect(() => legalPlays('nardy', startPosition('backgammon'), [1, 2])).toThrow('Unknown variant "nardy"');
  expect(() => legalPlays('backgammon', startPosition('backgammon'), [7, 2])).toThrow('[7,2]');
});

function* turnsFrom(turn, optionsOf) {
  yield turn;
  for (const { after } of optionsOf(turn)) yield* turnsFrom(after, optionsOf);
}

test.each(VARIANTS)('%s: listing, checking and stepping agree through random games', (variant) => {
  const die = fc.integer({ min: 1, max: 6 });
  const game = fc.array(fc.tuple(die, die, fc.nat()), { minLength: 150, maxLength: 150 });
  const agree = fc.property(game, (turns) => {
    let position = startPosition(variant);
    for (const [a, b, choice] of turns) {
      const plays = legalPlays(variant, position, [a, b]);
      const listed = keysOf(plays.length > 0 ? plays.map((play) => play.result) : [position]);
      const start = beginTurn(variant, position, [a, b]);
      const distinct = (found) => [...new Set(keysOf(found.map((turn) => turn.position)))];
      const accepted = [...turnsFrom(start, possibleSteps)].filter(
        ({ steps }) => !playObstacle(variant, position, [a, b], steps),
      );
      const stepped = [...turnsFrom(start, nextSteps)].filter((turn) => nextSteps(turn).length === 0);
      expect(distinct(accepted)).toEqual(listed);
      expect(distinct(stepped)).toEqual(listed);

      position = applySteps(variant, position, plays[choice % plays.length]?.steps ?? []);
      if (hasBorneOffAll(position.own)) return;
      position = flip(position);
    }
  });
  fc.assert(agree, { numRuns: 8 });
});
