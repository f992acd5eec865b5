import { useEffect } from 'react';
import type { MatchEvent } from '../../game/protocol/index.js';
import type { Seat } from '../../game/rules/index.js';
import { useHoldBackground } from './quiet.js';
import { rememberToResume, startBackground } from './start.js';

/** For a table: nothing runs in the background while its match does, and a player's own is kept at its end. */
export function useCollected(events: readonly MatchEvent[], seat: Seat | null): void {
  const isOver = events.at(-1)?.type === 'match-ended';
  const hasBegun = events.some(({ type }) => type === 'game-started');
  useHoldBackground(seat !== null && hasBegun && !isOver, events.length);
  // biome-ignore lint/correctness/useExhaustiveDependencies: the events of a match that is over do not change
  useEffect(() => {
    if (!seat) return;
    rememberToResume();
    if (!isOver) return;
    // What fails here is collected at the next visit.
    import('./collect.js').then(({ collect }) => collect(events, seat)).catch(() => {});
    startBackground();
  }, [isOver, seat]);
}
