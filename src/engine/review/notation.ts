import { makeNotation, type PlaceWords } from '../../formats/notation.js';
import { opponentOf, type Step, type Variant } from '../../game/rules/index.js';
import type { TurnReview } from './report.js';

/** A play of this turn as players write it: `bar/22 13/7*`. */
export function makePlay(
  variant: Variant,
  { before, seat }: TurnReview,
  steps: readonly Step[],
  words?: PlaceWords,
): string {
  return makeNotation(
    variant,
    { own: before.sides[seat], opp: before.sides[opponentOf(seat)] },
    steps,
    words,
  );
}

export function makeRoll({ roll }: TurnReview): string {
  return `${Math.max(...roll)}-${Math.min(...roll)}`;
}
