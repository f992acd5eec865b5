import { BAR, type Position, rearmost, rulesOf } from '../rules/index.js';
import { Evaluator } from './evaluator.js';
import { type Outcomes, RESULTS } from './outcomes.js';

/**
 * Once nothing can be hit, no side can lose more than it would if the game ended now. Self-play
 * seldom reaches a lopsided race, so there the network alone would still fear a backgammon.
 */
export class RaceAwareEvaluator extends Evaluator {
  override afterPlay(position: Position): Outcomes {
    const outcomes = super.afterPlay(position);
    const { own, opp } = position;
    if (rearmost(own) + rearmost(opp) > BAR) return outcomes;

    const { winValue } = rulesOf(this.variant);
    const [lowest, highest] = [-winValue(own), winValue(opp)];
    const capped = RESULTS.map(() => 0);
    RESULTS.forEach((result, index) => {
      const at = RESULTS.indexOf(Math.min(Math.max(result, lowest), highest));
      capped[at] = (capped[at] ?? 0) + (outcomes[index] ?? 0);
    });
    return capped;
  }
}
