import { Gauge } from 'prom-client';
import { CONCERNS, type Overview } from '../../../api/overview.js';
import { reuseFor } from '../../node/reuse.js';
import type { Services } from '../../services.js';

/** All gauges of a scrape share one reading, and so do scrapes that come faster than this. */
export const READ_EVERY_MS = 5000;

type Series = [labels: Record<string, string>, value: number][];

const one = (value: number): Series => [[{}, value]];

const GAUGES: Record<string, { help: string; label?: string; read(overview: Overview): Series }> = {
  players_online: {
    help: 'People online on the whole site',
    read: ({ playersOnline }) => one(playersOnline),
  },
  matches_in_play: { help: 'Matches being played', read: ({ matchesInPlay }) => one(matchesInPlay) },
  matches_today: { help: 'Matches since midnight UTC', read: ({ matchesToday }) => one(matchesToday) },
  reports_waiting: {
    help: 'Reports that no admin has closed',
    read: ({ reportsWaiting }) => one(reportsWaiting),
  },
  database_bytes: {
    help: 'The size of the tables and indexes',
    read: ({ databaseBytes }) => one(databaseBytes),
  },
  disk_bytes: {
    help: 'The size of the disk that holds a folder',
    label: 'folder',
    read: ({ disks }) => disks.map(({ folder, bytes }) => [{ folder }, bytes]),
  },
  disk_free_bytes: {
    help: 'What is free of that disk',
    label: 'folder',
    read: ({ disks }) => disks.map(({ folder, freeBytes }) => [{ folder }, freeBytes]),
  },
  last_backup_timestamp_seconds: {
    help: 'When the newest daily backup was made, or 0',
    read: ({ backup }) => one(backup ? Date.parse(backup.madeAt) / 1000 : 0),
  },
  last_backup_bytes: { help: 'The size of that backup', read: ({ backup }) => one(backup?.bytes ?? 0) },
  attention: {
    help: '1 while this needs the attention of an admin',
    label: 'about',
    read: ({ attention }) =>
      CONCERNS.map((about) => [{ about }, Number(attention.some(({ code }) => code === about))]),
  },
};

/** While the database is away these have no value, and the node's other metrics are still given. */
export function publishOverview(
  { log, metrics, steadyClock }: Services,
  read: () => Promise<Overview>,
): void {
  const shared = reuseFor(steadyClock, READ_EVERY_MS, () =>
    read().catch((err) => void log.debug({ err }, 'could not read the overview')),
  );
  for (const [name, { help, label, read: seriesOf }] of Object.entries(GAUGES)) {
    const gauge: Gauge = new Gauge({
      name: `fairgammon_${name}`,
      help,
      labelNames: label ? [label] : [],
      registers: [metrics.registry],
      async collect() {
        const overview = await shared();
        gauge.reset();
        if (overview) for (const [labels, value] of seriesOf(overview)) gauge.set(labels, value);
        else if (!label) gauge.set(Number.NaN);
      },
    });
  }
}
