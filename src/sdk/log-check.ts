import { equalBytes } from '@noble/curves/utils.js';
import pRetry from 'p-retry';
import { sha256Hex } from '../game/dice/index.js';
import { type Checkpoint, openCheckpoint } from '../game/record/public-log/checkpoint.js';
import {
  checkInclusion,
  type Inclusion,
  signedCheckpointSchema,
} from '../game/record/public-log/inclusion.js';
import { treeHash } from '../game/record/public-log/merkle.js';
import { subtreesIn } from '../game/record/public-log/tiles.js';
import type { Receipt } from '../game/record/receipt.js';
import { getInclusion, getLogTile } from './api.js';
import { FairgammonError } from './error.js';
import type { ReceiptStore } from './receipt-store.js';

/**
 * `absent`: the site did not show the match in its log within a minute. `not-this-match`: its proof is not of the
 * match that this client saw. `rewritten`: the log does not extend the one that this device saw before.
 * `unchecked`: the site did not serve what it takes to tell. `replaced`: it has begun another log since.
 */
export type LogTrouble = 'absent' | 'not-this-match' | 'rewritten' | 'unchecked' | 'replaced';

/** Where an ended match stands in the site's public log. */
export interface LogStatus {
  /** From 0. Null unless the proof of it holds. */
  readonly index: number | null;
  readonly trouble: LogTrouble | null;
  /** With trouble, the signed checkpoints that show it: this device's earlier one, and the new one. */
  readonly checkpoints: readonly string[];
}

export interface LogCheck {
  readonly server: string;
  readonly store: ReceiptStore;
  readonly receipt: Receipt;
  /** Names the site, whichever of its nodes answers. */
  readonly site: string;
  readonly signal: AbortSignal;
}

const ASKING = { retries: 10, minTimeout: 1000, factor: 1.4 };

const isMissing = (error: unknown): boolean => error instanceof FairgammonError && error.code === 'not-found';

async function compare(server: string, seen: Checkpoint, latest: Checkpoint): Promise<LogTrouble | null> {
  if (seen.size === latest.size) return equalBytes(seen.root, latest.root) ? null : 'rewritten';
  // A node that lags shows the smaller one.
  const [smaller, larger] = seen.size < latest.size ? [seen, latest] : [latest, seen];
  const subtrees = subtreesIn(larger.size, (tile) => getLogTile(server, tile));
  if (!equalBytes(await treeHash(subtrees, 0, larger.size, smaller.size), larger.root)) return 'unchecked';
  return equalBytes(await treeHash(subtrees, 0, smaller.size), smaller.root) ? null : 'rewritten';
}

/** Adds the match's inclusion to its receipt. Null if the site keeps no log. */
export async function checkPublicLog({
  server,
  store,
  receipt,
  site,
  signal,
}: LogCheck): Promise<LogStatus | null> {
  const name = sha256Hex(`log of ${site}`);
  const kept = await store
    .recall?.(name)
    .then((text) => signedCheckpointSchema.parse(JSON.parse(text ?? '')))
    .catch(() => undefined);
  const ask = (): Promise<Inclusion> => getInclusion(server, receipt.match);
  let inclusion: Inclusion;
  try {
    inclusion = await pRetry(ask, { ...ASKING, signal, shouldRetry: ({ error }) => !isMissing(error) });
  } catch (error) {
    return signal.aborted || (isMissing(error) && !kept)
      ? null
      : { index: null, trouble: 'absent', checkpoints: [] };
  }
  const { index, key, checkpoint } = inclusion;
  const latest = await checkInclusion(inclusion, receipt.events);
  if (!latest) return { index: null, trouble: 'not-this-match', checkpoints: [checkpoint] };
  receipt.inclusion ??= inclusion;

  const seen = kept && (await openCheckpoint(kept.checkpoint, key));
  const trouble = seen
    ? await compare(server, seen, latest).catch(() => 'unchecked' as const)
    : kept
      ? 'replaced'
      : null;
  if (!seen || (!trouble && latest.size > seen.size))
    await store.remember?.(name, JSON.stringify({ key, checkpoint })).catch(() => {});
  return { index, trouble, checkpoints: kept && trouble ? [kept.checkpoint, checkpoint] : [] };
}
