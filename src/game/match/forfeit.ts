// Backing out before the dice are bound is free between friends. Where something is at stake, it is a loss.
import type { RatedResult } from '../protocol/index.js';
import { opponentOf, type Seat } from '../rules/index.js';
import { diceWait, type MatchResult, type MatchState, type Outcome, seatOnClock } from './state.js';

/** The winner of a match that is about to end so, counting one whose opponent alone has backed out. */
export function winnerAtStake(state: MatchState, { winner, reason }: Outcome): Seat | null {
  if (reason !== 'cancelled') return winner;
  const one = state.resigner ?? seatOnClock(state);
  const [only, another] = one ? [one] : (diceWait(state)?.from ?? []);
  return only && !another ? opponentOf(only) : null;
}

export function resultOf(state: MatchState, { winner, reason }: Outcome): MatchResult {
  if (reason !== 'cancelled' || !state.hasStakes) return { winner, reason };
  const stayed = winnerAtStake(state, { winner, reason });
  return { winner: stayed, reason: stayed ? 'walkover' : 'no-show' };
}

export function ratedResultOf(state: MatchState, outcome: Outcome): RatedResult | undefined {
  const { rated, terms, white, black, members } = state;
  if (!rated || !black || !members.white || !members.black) return undefined;
  return {
    variant: terms.variant,
    length: terms.length,
    white: { member: members.white, bot: white.bot },
    black: { member: members.black, bot: black.bot },
    winner: winnerAtStake(state, outcome),
  };
}
