// PGlite has one session, so a backup that read from it would hold up every move. A backup therefore copies the files
// while the server goes on, and opens the copy as if after a crash: the write-ahead log mends whatever changed meanwhile.
import { randomUUID } from 'node:crypto';
import { constants, mkdirSync } from 'node:fs';
import { copyFile, readdir, readFile, rm } from 'node:fs/promises';
import { join } from 'node:path';
import lockfile from 'proper-lockfile';
import { OperatorError, toError } from '../../../platform/operator-error.js';
import { withTemporary } from '../../../platform/temporary.js';
import { requireRoom, sizeOfFolder } from '../disk-room.js';
import { clusterIn } from './cluster-folder.js';

/** It names the checkpoint from which the log is replayed, and changes before any of that log is removed. */
const CONTROL = join('global', 'pg_control');
const LOG = 'pg_wal';
const TRIES = 3;
/** Unless it is told that the file is new, Node truncates it. Ext4 then writes it out at once, ahead of the moves. */
const COPY_MODE = constants.COPYFILE_FICLONE | constants.COPYFILE_EXCL;
const LOCK = { realpath: false, stale: 10_000 };
const PATIENCE = { retries: 3600, factor: 1, minTimeout: 1000 };

function placeOfCopy(dataDir: string): string {
  return join(dataDir, 'copy');
}

/** The server makes no checkpoint while this holds. */
export function isBeingCopied(dataDir: string): Promise<boolean> {
  return lockfile.check(placeOfCopy(dataDir), LOCK);
}

/** A file that goes meanwhile was a dropped table's, or a temporary one. */
function ignoreMissing(error: NodeJS.ErrnoException): void {
  if (error.code !== 'ENOENT') throw error;
}

async function copyFolder(from: string, to: string): Promise<void> {
  // At once, or it could be made again just after Ctrl-C has removed the copy.
  mkdirSync(to, { recursive: true, mode: 0o700 });
  for (const entry of await readdir(from, { withFileTypes: true })) {
    const [source, target] = [join(from, entry.name), join(to, entry.name)];
    if (entry.name === LOG) continue;
    if (entry.isDirectory()) await copyFolder(source, target);
    else await copyFile(source, target, COPY_MODE).catch(ignoreMissing);
  }
}

async function copyCluster(from: string, to: string): Promise<void> {
  for (let tries = 0; tries < TRIES; tries++) {
    await rm(to, { recursive: true, force: true });
    await requireRoom(from, await sizeOfFolder(from));
    const control = await readFile(join(from, CONTROL));
    await copyFolder(from, to);
    // Last, so that it has every change that the other files may show a part of.
    await copyFolder(join(from, LOG), join(to, LOG));
    if (control.equals(await readFile(join(from, CONTROL)))) return;
  }
  throw new Error('the server kept restarting, or is of an earlier version. Stop it, and try again.');
}

/** Lends a data directory that holds the database of `dataDir` as of one moment, and removes it afterwards. */
export async function withCopy(
  dataDir: string,
  onWait: (reason: string) => void,
  work: (copyDir: string) => Promise<void>,
): Promise<void> {
  const place = placeOfCopy(dataDir);
  const explain = (cause: unknown): never => {
    throw new OperatorError(`The database in ${dataDir} could not be copied: ${toError(cause).message}`, {
      cause,
    });
  };
  if (await isBeingCopied(dataDir).catch(explain)) onWait('Waiting for another backup to end.');
  const unlock = await lockfile.lock(place, { ...LOCK, retries: PATIENCE }).catch(explain);
  // A name of its own, so that a backup which stalls and loses the lock never reads on in the next one's files.
  const copyDir = join(place, randomUUID());
  await withTemporary(place, async () => {
    // What a backup that was killed has left.
    await rm(place, { recursive: true, force: true }).catch(explain);
    await copyCluster(clusterIn(dataDir), clusterIn(copyDir)).catch(explain);
    await work(copyDir);
  }).finally(unlock);
}
