import { stat, statfs } from 'node:fs/promises';
import type { Concern, Overview } from '../../../api/overview.js';
import type { PageFault } from '../../../api/pages.js';
import { DAY_MS, HOUR_MS } from '../../../platform/time-units.js';
import { type LastBackup, lastBackup } from '../../backups/index.js';
import type { Services } from '../../services.js';
import { readActivity } from '../activity.js';
import { hasUntrustedProxy } from './proxy-watch.js';

const OLD_BACKUP_MS = 36 * HOUR_MS;
/** A disk is nearly full with less than this share free, unless it still has plenty, and always with less than the least. */
const FREE = { share: 0.1, leastBytes: 1e9, plentyBytes: 20e9 };

type Disk = Overview['disks'][number];

interface Counts extends Pick<Overview, 'matchesToday' | 'reportsWaiting' | 'databaseBytes'> {
  readonly failedAudits: number;
  readonly failingWebhooks: number;
}

/**
 * No index has the time of creation, so the day's matches are found by walking back to the last one before it.
 * The size is the one that the last vacuum noted: asking the files would hold the embedded database for 50 ms.
 */
async function readCounts({ clock, database }: Services): Promise<Counts> {
  const midnight = new Date(Math.floor(clock.now() / DAY_MS) * DAY_MS);
  const [counts] = await database.prisma.$queryRaw<[Counts]>`SELECT
    (SELECT count(*) FROM matches WHERE black_token_hash IS NOT NULL AND number > coalesce(
      (SELECT number FROM matches WHERE created_at < ${midnight} ORDER BY number DESC LIMIT 1), 0))::int AS "matchesToday",
    (SELECT count(*) FROM reports WHERE NOT closed)::int AS "reportsWaiting",
    (SELECT count(*) FROM audits WHERE verdict = 'failed')::int AS "failedAudits",
    (SELECT count(*) FROM deliveries WHERE failure IS NOT NULL)::int AS "failingWebhooks",
    (SELECT sum(relpages) * current_setting('block_size')::float8 FROM pg_class
      WHERE relnamespace IN ('public'::regnamespace, 'pg_toast'::regnamespace)) AS "databaseBytes"`;
  return counts;
}

/** A folder that does not exist yet is left out, and so is the second of two on one disk. */
async function readDisks({ config }: Services): Promise<Disk[]> {
  const disks = new Map<number, Disk>();
  for (const folder of ['DATA_DIR', 'BACKUP_DIR'] as const) {
    const found = await Promise.all([stat(config[folder]), statfs(config[folder])]).catch(() => undefined);
    if (!found) continue;
    const [{ dev }, { blocks, bavail, bsize }] = found;
    if (!disks.has(dev)) disks.set(dev, { folder, bytes: blocks * bsize, freeBytes: bavail * bsize });
  }
  return [...disks.values()];
}

export function isNearlyFull({ bytes, freeBytes }: Omit<Disk, 'folder'>): boolean {
  return freeBytes < Math.max(FREE.leastBytes, Math.min(bytes * FREE.share, FREE.plentyBytes));
}

function backupConcerns({ clock, config }: Services, last: LastBackup): Concern[] {
  if (config.BACKUPS_KEPT === 0) return [{ code: 'backups-off' }];
  const age = last.madeAt === null ? 0 : clock.now() - last.madeAt;
  return [
    ...when(last.failure !== null, { code: 'backup-failed', values: { cause: last.failure ?? '' } }),
    ...when(age > OLD_BACKUP_MS, { code: 'backup-old', values: { hours: Math.floor(age / HOUR_MS) } }),
  ];
}

function when(holds: unknown, concern: Concern): Concern[] {
  return holds ? [concern] : [];
}

export async function readOverview(services: Services, pageFaults: readonly PageFault[]): Promise<Overview> {
  const { failedAudits, failingWebhooks, ...counts } = await readCounts(services);
  const [disks, last] = [await readDisks(services), await lastBackup(services.database.prisma)];
  return {
    ...counts,
    ...(await readActivity(services)),
    disks,
    backup:
      last.madeAt === null ? null : { madeAt: new Date(last.madeAt).toISOString(), bytes: last.bytes ?? 0 },
    attention: [
      ...disks.flatMap((disk) =>
        when(isNearlyFull(disk), {
          code: 'disk-full',
          values: { folder: disk.folder, megabytes: Math.floor(disk.freeBytes / 1e6) },
        }),
      ),
      ...backupConcerns(services, last),
      ...when(failedAudits, { code: 'audit-failed', values: { count: failedAudits } }),
      ...when(failingWebhooks, { code: 'webhooks-failing', values: { count: failingWebhooks } }),
      ...when(await services.drains.current(), { code: 'draining' }),
      ...when(await hasUntrustedProxy(services), { code: 'untrusted-proxy' }),
      ...pageFaults.map((values): Concern => ({ code: 'page-not-shown', values })),
    ],
  };
}
