import { decide, type House, nextDeadline } from '../../../game/match/index.js';
import { OperatorError } from '../../../platform/operator-error.js';
import { type Loss, reasonFor, tally } from '../../node/recovery.js';
import type { PlayServices } from '../context.js';
import type { MatchRow } from '../store/change.js';
import { draftOf } from './draft.js';
import { Ledger } from './ledger.js';
import { Vault } from './vault.js';
import { writeOff } from './write-off.js';

const EVERY_ROW = 2 ** 31 - 1;

const notNeeded = (): Promise<never> => Promise.reject(new Error('An aborted match opens no further game.'));

/** Holds the password at most, and not even that if the sealing key is lost. */
function closingHouse(services: PlayServices, row: MatchRow): House {
  const password = (): string | null => {
    try {
      return new Vault(services, row).password();
    } catch {
      return null;
    }
  };
  return { secrets: () => ({}), password, newGameId: notNeeded, lockArchive: notNeeded };
}

/** Ends an unfinished match as aborted, while no node is running. */
async function abandonMatch(services: PlayServices, row: MatchRow, reason: string): Promise<void> {
  const { store, commits, signer, clock } = services;
  const rows = await store.entriesAfter(row.number, 0, EVERY_ROW);
  const ledger = new Ledger();
  try {
    ledger.replay(rows);
  } catch {
    return writeOff(services, row);
  }
  if (ledger.position === 0) return writeOff(services, row);
  const { state } = ledger;
  const [now, house, abort] = [
    clock.now(),
    closingHouse(services, row),
    { type: 'match-aborted', reason } as const,
  ];
  // All the time since the last event counts as downtime, so that nobody loses on the clock first.
  const moment = { now, paused: Math.max(0, now - state.at) };
  const decision = [...(await decide(state, state.outcome ? undefined : abort, moment, house))];
  const last = decision.at(-1)?.state ?? state;
  if (last.stage === 'closing') {
    // No node runs, so no player can give a key, and there is no use in waiting for one.
    const afterWait = { now: Math.max(now, nextDeadline(last)), paused: 0 };
    decision.push(...(await decide(last, undefined, afterWait, house)));
  }
  const { change } = draftOf({ tip: ledger, state, row, now, signer }, { decision });
  if ((await commits.commit(change)) === 'conflict') {
    throw new OperatorError(`Match ${row.number} is still being played. Stop every node first.`);
  }
}

export async function abortMatches(services: PlayServices, loss: Loss): Promise<string[]> {
  const unfinished = await services.store.unfinished();
  for (const row of unfinished) await abandonMatch(services, row, reasonFor(loss));
  const passwords = loss.sealingKey ? 'Their passwords are lost' : 'Their passwords are released';
  return tally(unfinished.length, `unfinished match(es) were aborted, with no winner. ${passwords}.`);
}
