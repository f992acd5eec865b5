import { existsSync } from 'node:fs';
import { mkdir, rm } from 'node:fs/promises';
import { dirname } from 'node:path';
import lockfile from 'proper-lockfile';
import { OperatorError, toError } from '../../../platform/operator-error.js';
import { claimFromDeadOwner, markAsOwner } from './owner-mark.js';

const STALE_MS = 5000;
const RETRY_MS = 100;
/** A fresh lock may be dated up to a second ahead. */
const PATIENCE_MS = STALE_MS + 1500;

export type Unlock = () => Promise<void>;

async function breakDeadOwnersLock(directory: string): Promise<void> {
  if (await claimFromDeadOwner(directory)) await rm(`${directory}.lock`, { recursive: true, force: true });
}

/** A stale lock counts too, since its owner may only be stalled. */
export async function mayBeOpen(directory: string): Promise<boolean> {
  await breakDeadOwnersLock(directory);
  return existsSync(`${directory}.lock`);
}

/**
 * Takes `directory` for this process, since two writers would lose acknowledged commits. The lock of a
 * killed process is waited out, unless that process is known to be gone.
 * `onLost` is called if the lock is removed or taken over.
 */
export async function lockDirectory(
  directory: string,
  onWait: (reason: string) => void,
  onLost: (error: Error) => void,
): Promise<Unlock> {
  const dataDir = dirname(directory);
  try {
    await mkdir(dataDir, { recursive: true, mode: 0o700 });
    await breakDeadOwnersLock(directory);
    if (await lockfile.check(directory, { realpath: false, stale: STALE_MS })) {
      onWait(
        `The data directory ${dataDir} is locked. Waiting up to ${Math.ceil(PATIENCE_MS / 1000)} s, in case its owner has crashed or is stopping.`,
      );
    }
    const unlock = await lockfile.lock(directory, {
      realpath: false,
      stale: STALE_MS,
      update: 1000,
      retries: { retries: PATIENCE_MS / RETRY_MS, factor: 1, minTimeout: RETRY_MS },
      onCompromised: () => onLost(new Error(`the lock ${directory}.lock was removed or taken over`)),
    });
    const unmark = await markAsOwner(directory);
    return () => unmark().finally(unlock);
  } catch (thrown) {
    const error = toError(thrown);
    throw new OperatorError(
      'code' in error && error.code === 'ELOCKED'
        ? `Another process is using the data directory ${dataDir}. Stop it, or choose another DATA_DIR. ` +
            'Several servers can share data only through PostgreSQL (DATABASE_URL).'
        : `Cannot write to the data directory ${dataDir}: ${error.message}. Check DATA_DIR and its owner.`,
      { cause: error },
    );
  }
}
