import type { MatchClient } from '../../client/match-client.js';

/** A phone that was locked or out of reach has a dead socket, and should not wait for a timer to learn it. */
export function keepAwake(client: MatchClient, signal: AbortSignal): void {
  addEventListener('online', () => client.wake(), { signal });
  document.addEventListener('visibilitychange', () => client.wake(), { signal });
}
