import { decide, type House } from '../../match/index.js';
import { systemClock } from '../../platform/clock.js';
import { OperatorError } from '../../platform/operator-error.js';
import type { Database } from '../../store/database/database.js';
import type { MatchRow } from '../../store/matches/change.js';
import { GroupCommit } from '../../store/matches/group-commit.js';
import { MatchStore } from '../../store/matches/match-store.js';
import type { Signer } from '../keys/signer.js';
import { draftOf } from './draft.js';
import { Ledger } from './ledger.js';

const EVERY_ROW = 2 ** 31 - 1;

const ABORT = {
  type: 'match-aborted',
  reason: 'The server lost the key to the secrets of this match.',
} as const;

const notNeeded = (): Promise<never> => Promise.reject(new Error('An aborted match opens no further game.'));
const EMPTY_HANDED: House = {
  secrets: () => ({}),
  password: () => null,
  newGameId: notNeeded,
  lockArchive: notNeeded,
};

/** Ends an unfinished match as aborted without its password, which went with the sealing key. */
export async function abandonMatch(
  database: Database,
  signer: Signer,
  row: MatchRow,
  now = systemClock.now(),
): Promise<void> {
  const ledger = new Ledger();
  ledger.replay(await new MatchStore(database).entriesAfter(row.number, 0, EVERY_ROW));
  const { state } = ledger;
  // All the time since the last event counts as downtime, so that nobody loses on the clock first.
  const decision = await decide(state, ABORT, { now, paused: Math.max(0, now - state.at) }, EMPTY_HANDED);
  const { change } = draftOf({ tip: ledger, state, row, now, signer }, { decision });
  if ((await new GroupCommit(database, 'abandon').commit(change)) === 'conflict') {
    throw new OperatorError(`Match ${row.number} is still being played. Stop every node first.`);
  }
}
