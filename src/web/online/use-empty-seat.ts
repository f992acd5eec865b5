import { useEffect, useState } from 'react';
import { MatchClient } from '../../sdk/match-client.js';
import { isConnected, type MatchView } from '../../sdk/view.js';
import { useHasLasted } from '../ui/use-has-lasted.js';
import { SERVER } from './links.js';

/** Longer than a reload of the page that has the seat. */
const EMPTY_MS = 3000;

/** Whether the page that took the seat from this one has gone in its turn. This one watches as a spectator to see. */
export function useEmptySeat({ connection, seat, state }: MatchView): boolean {
  const [isEmpty, setIsEmpty] = useState(false);
  const { id } = state.terms;
  useEffect(() => {
    if (connection !== 'replaced' || !seat) return undefined;
    const leaving = new AbortController();
    const watch = (spectator: MatchClient): void => {
      const look = (): void =>
        setIsEmpty(spectator.view.state.stage !== 'ended' && !isConnected(spectator.view, seat));
      spectator.subscribe(look);
      look();
    };
    MatchClient.connect({ server: SERVER, id, signal: leaving.signal }).then(watch, () => {});
    return () => leaving.abort();
  }, [connection, id, seat]);
  return useHasLasted(isEmpty && connection === 'replaced' ? id : undefined, EMPTY_MS);
}
