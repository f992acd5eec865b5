import type { Position, Throw } from '../rules/index.js';
import { best, type Evaluator } from './evaluator.js';
import type { Outcomes, Payoffs } from './outcomes.js';

/** Looking ahead stops after this many positions. A count, unlike a clock, gives the same play on every device. */
const POSITION_BUDGET = 2000;

const FACES = [1, 2, 3, 4, 5, 6];
const DISTINCT_ROLLS = FACES.flatMap((high) => FACES.slice(0, high).map((low): Throw => [high, low]));

export interface Future {
  readonly chance: number;
  readonly outcomes: Outcomes;
}

/** Where `own` stands after the best play of each roll, or nothing if the budget runs out first. */
export function afterEachRoll(
  evaluator: Evaluator,
  position: Position,
  payoffs: Payoffs,
): Future[] | undefined {
  const futures: Future[] = [];
  for (const roll of DISTINCT_ROLLS) {
    if (evaluator.judged >= POSITION_BUDGET) return undefined;
    const { outcomes } = best(evaluator.judgePlays(position, roll, payoffs));
    futures.push({ chance: (roll[0] === roll[1] ? 1 : 2) / 36, outcomes });
  }
  return futures;
}

export function average(futures: readonly Future[], worth: (outcomes: Outcomes) => number): number {
  return futures.reduce((sum, { chance, outcomes }) => sum + chance * worth(outcomes), 0);
}
