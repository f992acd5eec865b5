// Friends may stop the clocks. It takes both of them to begin a pause, and both to end it.
import { type EventOf, LIMITS, type Refusal } from '../protocol/index.js';
import { opponentOf, type Seat } from '../rules/index.js';
import type { MatchState } from './state.js';

export interface Pause {
  readonly isOn: boolean;
  /** Who has asked for the opposite, and has no answer yet. */
  readonly askedBy: Seat | null;
}

export const NO_PAUSE: Pause = { isOn: false, askedBy: null };

type Wish = Pick<EventOf<'pause-wanted'>, 'seat' | 'wanted'>;

export function pauseRefusal(
  { terms, table, pause }: MatchState,
  { seat, wanted }: Wish,
): Refusal | undefined {
  const refuse = (message: string): Refusal => ({ code: 'not-now', message });
  if (terms.timing?.pauseMs === undefined) return refuse('This match cannot be paused.');
  if (table.phase === 'draw') return refuse('The first throw is under way.');
  const changesNothing = wanted === pause.isOn ? pause.askedBy === null : pause.askedBy === seat;
  return changesNothing ? refuse('That would change nothing.') : undefined;
}

/** For a seat that has made so many wishes already. Going on is never refused, so that no limit can leave a match paused. */
export function isOverPauseLimit({ pause }: MatchState, { wanted }: Wish, wishes: number): boolean {
  return wishes >= LIMITS.pauseWishesInMatch && (wanted || !pause.isOn);
}

/** Wanting things as they are takes a request back, or turns it down. */
export function pauseChange(state: MatchState, { seat, wanted }: Wish, at: number): Partial<MatchState> {
  const { pause, expiresAt } = state;
  const { isOn } = pause;
  if (wanted === isOn) return { pause: { isOn, askedBy: null } };
  if (pause.askedBy !== opponentOf(seat)) return { pause: { isOn, askedBy: seat } };
  if (!wanted) return { pause: NO_PAUSE, timerAt: null };
  const longest = state.terms.timing?.pauseMs ?? 0;
  return {
    pause: { isOn: true, askedBy: null },
    timerAt: at + longest,
    expiresAt: expiresAt && expiresAt + longest,
  };
}
