/** The ways a game can end, in points for `own` before the cube. */
export const RESULTS: readonly number[] = [-3, -2, -1, 1, 2, 3];

/** The chance of each of `RESULTS`, were the game played to its end. */
export type Outcomes = readonly number[];

/** What each of `RESULTS` is worth. */
export type Payoffs = readonly number[];

/** The same chances as the other player sees them. */
export function reverse(outcomes: Outcomes): Outcomes {
  return outcomes.toReversed();
}

/** `first`, moved a `share` of the way towards `second`. */
export function blend(first: Outcomes, second: Outcomes, share: number): Outcomes {
  return first.map((chance, index) => chance + share * ((second[index] ?? 0) - chance));
}

/** The other player's payoffs: what one gains the other loses. */
export function opposing(payoffs: Payoffs): Payoffs {
  return payoffs.map((payoff) => -payoff).reverse();
}
