import type { MatchClient } from '../../sdk/match-client.js';

/** A phone that was locked or changed network has a dead socket, and should not wait for a timer to learn it. */
export function watchLink(client: MatchClient, signal: AbortSignal): void {
  const check = (): void => client.wake();
  for (const type of ['offline', 'online', 'pageshow']) addEventListener(type, check, { signal });
  document.addEventListener('visibilitychange', check, { signal });
}
