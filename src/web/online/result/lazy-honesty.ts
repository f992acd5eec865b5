import { lazy } from 'react';

/** The verifier and the charts are large, and not needed until the match ends. */
export function loadHonesty(): Promise<typeof import('./honesty.js')> {
  return import('./honesty.js');
}

export const Honesty = lazy(async () => ({ default: (await loadHonesty()).Honesty }));
export const VerdictLink = lazy(async () => ({ default: (await loadHonesty()).VerdictLink }));
export const KeptMatch = lazy(() => import('./kept-match.js'));
export const VerdictMark = lazy(async () => ({ default: (await loadHonesty()).VerdictMark }));
