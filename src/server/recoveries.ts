import { recoverMembers } from './accounts/recovery.js';
import { recoverLog } from './public-log/identity.js';
import type { Recovery } from './recovery.js';
import { recoverPairings } from './seating/recovery.js';
import { recoverTournaments } from './tournaments/recovery.js';

/** What `restore` and `keys abandon` ask of the capabilities. Tournaments go first, and take back their own pairings. */
export const RECOVERIES: readonly Recovery[] = [
  recoverTournaments,
  recoverPairings,
  recoverMembers,
  recoverLog,
];
