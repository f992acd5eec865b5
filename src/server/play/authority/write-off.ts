import { CHAIN_START } from '../../../game/record/chain.js';
import type { PlayServices } from '../context.js';
import type { MatchRow } from '../store/change.js';
import { commit } from './commit.js';

/** No ledger reads past this row, so a node that still has the match in memory stops too. */
const FENCE = { seq: null, body: 'null', head: null, command: null };

/** Ends a running match whose stored rows are damaged. Nothing is chained or signed: the server cannot vouch for them. */
export async function writeOff(services: PlayServices, row: MatchRow): Promise<void> {
  const { store, clock } = services;
  const last = await store.lastEvent(row.number);
  const [, hash = CHAIN_START] = /"hash":"([0-9a-f]{64})"/.exec(last?.body ?? '') ?? [];
  await commit(services, {
    match: row.number,
    entries: [{ ...FENCE, position: (await store.lastPosition(row.number)) + 1 }],
    row: { ...row, state: 'ended', winner: null, endReason: 'aborted', endedAt: new Date(clock.now()) },
    ending: { seq: last?.seq ?? 0, hash, kind: row.blackName === null ? 'lapsed' : 'played' },
  });
}
