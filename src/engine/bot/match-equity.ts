import type { Outcomes } from './outcomes.js';
import { afterTake, canUseCube, type Score } from './situation.js';
import { Stakes } from './stakes.js';

/**
 * The cube's efficiency over a whole game. At a score where the trailer may double early, it is worth more than
 * in the usual position. With this value the table agrees with the engine's rollouts of the opening.
 */
const OPENING_EFFICIENCY = 0.8;

/** What every score is worth, worked out from how a game between equals ends. */
export class MatchEquity {
  /** The match equity table, filled as it is read. */
  readonly #table = new Map<number, number>();

  /** @param opening How a game between equals ends, seen before it starts. */
  constructor(private readonly opening: Outcomes) {}

  stakesAt(score: Score): Stakes {
    const isForMoney = score.away.own === Number.POSITIVE_INFINITY;
    return new Stakes(score, (at, points) => (isForMoney ? points : 2 * this.afterGame(at, points) - 1));
  }

  /** The chance that `own` wins the match, once this game has ended with `points` for them, negative for a loss. */
  afterGame({ away, cube }: Score, points: number): number {
    const own = away.own - Math.max(points, 0);
    const opp = away.opp + Math.min(points, 0);
    if (own <= 0) return 1;
    if (opp <= 0) return 0;
    const crawford = Math.min(own, opp) === 1 && Math.min(away.own, away.opp) > 1;
    return this.#beforeGame({ away: { own, opp }, crawford, cube: cube && { value: 1, owner: null } });
  }

  #beforeGame(score: Score): number {
    const { away, crawford, cube } = score;
    const key = (away.own << 16) | (away.opp << 2) | (crawford ? 2 : 0) | (cube ? 1 : 0);
    let chance = this.#table.get(key);
    if (chance === undefined) {
      // After the Crawford game the trailer has nothing to lose, and doubles at once.
      const leader = away.own === 1 ? 'own' : 'opp';
      const isDoubled = away[leader] === 1 && canUseCube(score, leader === 'own' ? 'opp' : 'own');
      const stakes = this.stakesAt(isDoubled ? afterTake(score, leader) : score);
      chance = (stakes.estimate(this.opening, OPENING_EFFICIENCY) + 1) / 2;
      this.#table.set(key, chance);
    }
    return chance;
  }
}
