import type { Outlook } from '../bot/evaluator.js';
import { type Outcomes, RESULTS, reverse } from '../bot/outcomes.js';
import { ROLLS } from '../bot/rolls.js';

/** The chances of the player who is about to roll, over all the rolls that the outlook goes through. */
export function meanOutcomes(outlook: Outlook): Outcomes {
  if ('outcomes' in outlook) return outlook.outcomes;
  const futures = outlook.futures.map(meanOutcomes);
  return reverse(
    RESULTS.map((_, result) =>
      ROLLS.reduce((sum, { chance }, roll) => sum + chance * (futures[roll]?.[result] ?? 0), 0),
    ),
  );
}
