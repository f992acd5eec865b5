import type { Recovery } from '../server/recovery.js';
import { recoverMembers } from './members/recovery.js';
import { recoverPairings } from './pairings/recovery.js';
import { recoverLog } from './public-log/identity.js';
import { recoverTournaments } from './tournaments/recovery.js';

/** What `restore` and `keys abandon` ask of the capabilities. Tournaments go first, and take back their own pairings. */
export const RECOVERIES: readonly Recovery[] = [
  recoverTournaments,
  recoverPairings,
  recoverMembers,
  recoverLog,
];
