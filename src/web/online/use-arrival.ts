import { useEffect, useState } from 'react';
import { getMatch } from '../../client/api.js';
import { MatchClient } from '../../client/match-client.js';
import type { MatchSummary } from '../../protocol/index.js';
import { keepAwake } from './keep-awake.js';
import { forgetSecretsInAddress, SERVER, secretsInAddress } from './links.js';
import { receiptsOf } from './receipts.js';
import { seatAt, takeSeat } from './seats.js';

export interface Seated {
  readonly type: 'connected';
  readonly client: MatchClient;
  /** Undefined for a spectator. */
  readonly token: string | undefined;
  readonly invite: string | undefined;
}

export interface Invited {
  readonly type: 'invited';
  readonly summary: MatchSummary;
  readonly invite: string | undefined;
  /** This browser already holds the other seat. */
  readonly isOwn: boolean;
}

export type Arrival = Seated | Invited | { readonly type: 'failed'; readonly error: unknown };

async function arrive(id: string, signal: AbortSignal): Promise<Arrival> {
  const { invite, token: linkedToken } = secretsInAddress();
  const held = await seatAt(id);
  const token = linkedToken ?? held?.token;
  if (invite || !token) {
    const summary = await getMatch(SERVER, id);
    const isOpen = summary.state === 'waiting' && (invite !== undefined || summary.listed);
    if (isOpen) return { type: 'invited', summary, invite, isOwn: held !== undefined };
  }
  const client = await MatchClient.connect({
    server: SERVER,
    id,
    token,
    store: token ? receiptsOf(token) : undefined,
    signal,
  });
  const { seat } = client.view;
  if (token && seat) await takeSeat({ id, seat, token });
  if (!signal.aborted) forgetSecretsInAddress();
  return { type: 'connected', client, token, invite: held?.invite };
}

/** What the match's address leads to for this browser, and a way to ask again. Undefined until it is known. */
export function useArrival(id: string): [Arrival | undefined, () => void] {
  const [attempt, setAttempt] = useState(0);
  const [result, setResult] = useState<{ attempt: number; arrival: Arrival }>();
  useEffect(() => {
    const leaving = new AbortController();
    const { signal } = leaving;
    addEventListener('hashchange', () => secretsInAddress().token && setAttempt(attempt + 1), { signal });
    void arrive(id, signal)
      .catch((error): Arrival => ({ type: 'failed', error }))
      .then((arrival) => {
        if (signal.aborted) return;
        setResult({ attempt, arrival });
        if (arrival.type === 'connected') keepAwake(arrival.client, signal);
      });
    return () => leaving.abort();
  }, [id, attempt]);
  return [result?.attempt === attempt ? result.arrival : undefined, () => setAttempt(attempt + 1)];
}
