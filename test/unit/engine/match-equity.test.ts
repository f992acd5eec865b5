import { describe, expect, it } from 'vitest';
import { MatchEquity } from '../../../src/engine/bot/match-equity.js';

const CUBE = { value: 1, owner: null };
const equity = new MatchEquity([0.005, 0.13, 0.365, 0.365, 0.13, 0.005]);

/** Reaches the score by a single win, so one point away means the Crawford game. */
function chance(own, opp, cube = CUBE, table = equity) {
  return table.afterGame({ away: { own: own + 1, opp }, cube, crawford: false }, 1);
}

describe('the match equity table', () => {
  // Tables made by rollouts agree on these to the nearest percent.
  it.each([
    [1, 2, 0.68],
    [1, 3, 0.75],
    [1, 4, 0.81],
    [2, 3, 0.6],
    [2, 4, 0.67],
    [3, 5, 0.65],
    [5, 7, 0.62],
  ])('gives %i away against %i about %f', (own, opp, known) => {
    expect(Math.abs(chance(own, opp) - known)).toBeLessThan(0.01);
  });

  it('counts coin tosses when there are no gammons and no cube', () => {
    expect(chance(2, 3, null, new MatchEquity([0, 0, 0.5, 0.5, 0, 0]))).toBeCloseTo(11 / 16, 10);
  });

  it.each([CUBE, null])('is fair to both sides and rewards every point, with cube %j', (cube) => {
    for (let own = 2; own <= 25; own++) {
      for (let opp = 2; opp <= 25; opp++) {
        expect(chance(own, opp, cube) + chance(opp, own, cube)).toBeCloseTo(1, 10);
        expect(chance(own - 1, opp, cube)).toBeGreaterThan(chance(own, opp, cube));
      }
    }
  });

  it('gives the trailer the cube back after the Crawford game', () => {
    const crawfordGame = { away: { own: 3, opp: 1 }, cube: CUBE, crawford: true };
    expect(equity.afterGame(crawfordGame, 1)).toBeCloseTo(0.5, 10);
  });
});

it.each([
  ['at double match point', { own: 1, opp: 1 }, false, [-1, -1, -1, 1, 1, 1]],
  ['for the trailer two away in the Crawford game', { own: 2, opp: 1 }, true, [-1, -1, -1, 1, 3, 3]],
])('prices gammons %s', (_, away, crawford, payoffs) => {
  expect(equity.stakesAt({ away, crawford, cube: CUBE }).payoffs).toEqual(
    payoffs.map((payoff) => expect.closeTo(payoff)),
  );
});

describe('for money', () => {
  const stakes = (owner, jacoby = false) =>
    equity.stakesAt({
      away: { own: Infinity, opp: Infinity },
      crawford: false,
      cube: { value: 1, owner },
      jacoby,
    });
  const winning = (chance) => [0, 0, 1 - chance, chance, 0, 0];

  it.each([
    ['a dead cube', 0, 0.25],
    ['a perfectly live one', 1, 0.2],
  ])('the take point with %s is the textbook one', (_, efficiency, point) => {
    expect(stakes('own').estimate(winning(point), efficiency)).toBeCloseTo(-0.5, 3);
  });

  it('the Jacoby rule counts gammons only once the cube has been turned', () => {
    expect(stakes(null, true).results).toEqual([-1, -1, -1, 1, 1, 1]);
    expect(stakes(null, true).doubled.results).toEqual([-6, -4, -2, 2, 4, 6]);
  });
});
