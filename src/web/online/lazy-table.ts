import { loadAhead } from './load-ahead.js';

/** As large as the first screen. A guest gets it while they read the invitation. */
const { load, part } = loadAhead(() => import('./online-table.js'));

export const loadTable = load;
export const Table = part((table) => table.Table);
export const SteppedAway = part((table) => table.SteppedAway);
