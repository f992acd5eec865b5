import { execFile } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { stat } from 'node:fs/promises';
import { fileURLToPath } from 'node:url';
import { toError } from '../../platform/operator-error.js';
import { packageFile } from '../../platform/package-file.js';
import { giveWay } from '../../platform/priority.js';
import { DAY_MS, HOUR_MS } from '../../platform/time-units.js';
import { settleSetting } from '../db/settings.js';
import type { Services } from '../services.js';
import { BackupFolder, makeFolder } from './folder.js';
import { lastBackup, noteBackup } from './last-backup.js';

const JOB = 'backup';
const LONGEST_MS = 6 * HOUR_MS;

/** A process of its own gives way to play, and gives all its memory back when it ends. */
function runBackupCommand({ config, stopping }: Services, file: string): Promise<void> {
  // An empty setting counts as unset, and keeps a `.env` that has changed since the start from naming another site.
  const { DATA_DIR, KEYS_DIR, DATABASE_URL = '', SIGNING_KEY = '', SEALING_KEY = '' } = config;
  const env = { ...process.env, DATA_DIR, KEYS_DIR, DATABASE_URL, SIGNING_KEY, SEALING_KEY };
  const words = [fileURLToPath(packageFile('dist/cli/main.js')), 'backup', '--live', '--', file];
  return new Promise((resolve, reject) => {
    const { pid } = execFile(
      process.execPath,
      words,
      { env, signal: stopping, timeout: LONGEST_MS },
      (error, _stdout, stderr) => {
        if (!error) return resolve();
        const said = /^fairgammon: (.*)/ms.exec(stderr)?.[1]?.trim();
        reject(new Error(said ?? `The backup was cut off (${error.signal ?? error.code}).`));
      },
    );
    if (pid) giveWay(pid);
  });
}

/** Gives the size of the new file. */
async function makeBackup(services: Services, now: number): Promise<number> {
  const { config, database } = services;
  // A site that has lost its database starts afresh, and must not push out the backups that could bring it back.
  const site = await settleSetting(database.prisma, 'backup-mark', randomUUID().slice(0, 8));
  const folder = new BackupFolder(config.BACKUP_DIR, site);
  const file = folder.pathFor(now);
  await folder.trim(config.BACKUPS_KEPT);
  await runBackupCommand(services, file);
  await folder.trim(config.BACKUPS_KEPT);
  return (await stat(file)).size;
}

/** Gives the time to look again. */
async function backUpIfDue(services: Services): Promise<number> {
  const { clock, database, log, stopping } = services;
  const [now, last] = [clock.now(), await lastBackup(database.prisma)];
  if (last.madeAt !== null && last.madeAt <= now && now < last.madeAt + DAY_MS) return last.madeAt + DAY_MS;
  try {
    const bytes = await makeBackup(services, now);
    await noteBackup(database.prisma, { madeAt: now, bytes, failure: null });
    log.info({ bytes }, 'the daily backup is written, and has been read back');
    return now + DAY_MS;
  } catch (err) {
    if (stopping.aborted) return now;
    log.error({ err }, 'the daily backup failed, and will be tried again in an hour');
    await noteBackup(database.prisma, { ...last, failure: toError(err).message });
    return clock.now() + HOUR_MS;
  }
}

export async function backUpDaily(services: Services): Promise<void> {
  const { clock, config, database, jobs, log } = services;
  let running: Promise<number> | undefined;
  jobs.define(JOB, {
    waitsMs: LONGEST_MS,
    async run() {
      if (config.BACKUPS_KEPT === 0) return undefined;
      running ??= backUpIfDue(services).finally(() => {
        running = undefined;
      });
      return running;
    },
  });
  if (config.BACKUPS_KEPT === 0) return;
  // Now, so that the operator can put a first backup there, and fetch the folder, within the first hour.
  await makeFolder(config.BACKUP_DIR).catch((err) => log.error({ err }, 'could not make BACKUP_DIR'));
  await jobs.schedule(database.prisma, JOB, [''], clock.now() + HOUR_MS);
}
