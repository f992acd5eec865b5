import { lazy } from 'react';
import { loadAhead } from '../load-ahead.js';

/** The verifier and the charts are large, and not needed until the match ends. */
const { load, part } = loadAhead(() => import('./honesty.js'));

export const loadHonesty = load;
export const Honesty = part((honesty) => honesty.Honesty);
export const VerdictLink = part((honesty) => honesty.VerdictLink);
export const VerdictMark = part((honesty) => honesty.VerdictMark);
export const KeptMatch = lazy(() => import('./kept-match.js'));
