// Where players lock their own sequences, each gives up the key of their file once its game is over.
import { isSealed, type Sequence } from '../dice/index.js';
import { SEATS, type Seat } from '../rules/index.js';
import type { MatchState } from './state.js';

/** How long the end of a match waits for the keys that are still owed. */
export const KEY_WAIT_MS = 3000;

export interface OwedKey {
  readonly game: number;
  readonly seat: Seat;
  /** What the player opened in play, and so what their file must begin with. */
  readonly opened: Sequence;
}

/** The keys that are owed once the current game is over. */
export function keysAfterGame({ stage, game, dice, keysOwed }: MatchState): readonly OwedKey[] {
  const isRunning = stage === 'setup' || stage === 'play';
  if (!isRunning || !isSealed(dice) || !dice.archive) return keysOwed;
  return [...keysOwed, ...SEATS.map((seat) => ({ game, seat, opened: dice.opened[seat] }))];
}

export function owedKey(
  { keysOwed }: MatchState,
  { game, seat }: Omit<OwedKey, 'opened'>,
): OwedKey | undefined {
  return keysOwed.find((owed) => owed.game === game && owed.seat === seat);
}
