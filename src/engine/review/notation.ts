import { BAR, hitsOf, OFF, opponentOf, type Step, type Variant } from '../../game/rules/index.js';
import type { TurnReview } from './report.js';

/** A play of this turn as players write it: `bar/22 13/7*`. */
export function makePlay(
  variant: Variant,
  { before, seat }: TurnReview,
  steps: readonly Step[],
  words = { bar: 'bar', off: 'off' },
): string {
  const hits = hitsOf(variant, { own: before.sides[seat], opp: before.sides[opponentOf(seat)] }, steps);
  const written = steps.map(
    ([from, to], at) =>
      `${from === BAR ? words.bar : from}/${to === OFF ? words.off : to}${hits[at] ? '*' : ''}`,
  );
  return written.join(' ');
}

export function makeRoll({ roll }: TurnReview): string {
  return `${Math.max(...roll)}-${Math.min(...roll)}`;
}
