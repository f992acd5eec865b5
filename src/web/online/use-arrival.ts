import { useEffect, useState } from 'react';
import type { MatchSummary } from '../../game/protocol/index.js';
import { useLiveJson } from '../news/use-live.js';
import { type Arrival, arrive } from './arrive.js';
import { secretsInAddress } from './links.js';

/** Short, because the player's clock may be running. */
const ASK_AGAIN_MS = 2000;

function mayChange(arrival: Arrival): boolean {
  if (arrival.type === 'failed') return arrival.mayPass;
  if (arrival.type === 'kept') return !arrival.isLost && !arrival.isSignedOut;
  return arrival.type === 'elsewhere' && !arrival.isOtherHistory;
}

/** What the match's address leads to, and a way to ask again. Undefined until it is known. */
export function useArrival(id: string): [Arrival | undefined, () => void] {
  const [attempt, setAttempt] = useState(0);
  const [result, setResult] = useState<{ attempt: number; arrival: Arrival }>();
  useEffect(() => {
    const leaving = new AbortController();
    const { signal } = leaving;
    // A link that differs only after the `#` does not load the page again.
    const followLink = (): void => {
      if (Object.values(secretsInAddress()).some(Boolean)) setAttempt(attempt + 1);
    };
    addEventListener('hashchange', followLink, { signal });

    const ask = async (): Promise<void> => {
      const arrival = await arrive(id, signal).catch(
        (error): Arrival => ({ type: 'failed', error, mayPass: false }),
      );
      if (signal.aborted) return;
      setResult({ attempt, arrival });
      if (mayChange(arrival)) setTimeout(() => signal.aborted || ask(), ASK_AGAIN_MS);
    };
    void ask();
    return () => leaving.abort();
  }, [id, attempt]);
  const arrival = result?.attempt === attempt ? result.arrival : undefined;
  // One who came without the invitation watches once the seat is taken.
  const { data: summary } = useLiveJson<MatchSummary>(
    arrival?.type === 'uninvited' && `/matches/${id}`,
    `match:${id}`,
  );
  if (summary && summary.state !== 'waiting') setAttempt(attempt + 1);
  return [arrival, () => setAttempt(attempt + 1)];
}
