import { median, quantile } from '../../../bench/server/load.js';
import type { Script } from '../../../bench/server/scripts.js';
import { Crowd, type SavedMember, TOURNAMENT_MATCHES } from './crowd.js';
import { YearNode } from './node.js';

const DAY_MS = 24 * 3600_000;
/** A night is a little over a day, so that each finds the backup due. */
const NIGHT_MS = DAY_MS + 1000;

export interface Plan {
  readonly members: number;
  readonly matchesADay: number;
  /** The clock is put forward after so many days' play. The server makes one backup each time. */
  readonly daysAStep: number;
  /** Every match is on the default dice. */
  readonly isAllSealed: boolean;
}

/** Where the site stands between two months. */
export interface Site {
  readonly now: number;
  readonly members: readonly SavedMember[];
}

export const megabytes = (bytes: number): number => Math.round(bytes / 1e6);
export const rounded = (value: number): number => Number(value.toPrecision(3));

const firstDayOf = (month: number): number => Math.round(((month - 1) * 365) / 12);

const COUNTS = `SELECT
  (SELECT count(*)::int FROM matches WHERE state = 'ended' AND winner IS NOT NULL) AS played,
  (SELECT count(*)::int FROM rating_entries) AS rated,
  (SELECT count(*)::int FROM tournaments WHERE stage = 'finished') AS tournaments,
  (SELECT count(*)::int FROM log_leaves) AS logged,
  (SELECT count(*)::int FROM audits) AS audited,
  (SELECT count(*)::int FROM matches WHERE black_name IS NULL) AS invitations,
  (SELECT count(*)::int FROM endings WHERE kind = 'cleared') AS cleared,
  (SELECT count(*)::int FROM pairings WHERE owner NOT LIKE 'tournament:%') AS pairings,
  (SELECT count(*)::int FROM member_sessions) AS sessions,
  (SELECT count(*)::int FROM member_sessions WHERE ip_address <> '') AS addresses,
  (SELECT count(*)::int FROM jobs) AS jobs,
  round(pg_database_size(current_database()) / 1e6)::int AS "databaseMb"`;

/** Starts the server, lives through a month, and stops it. */
export async function liveMonth(
  dataDir: string,
  month: number,
  site: Site,
  plan: Plan,
  scripts: readonly Script[],
) {
  const startedAt = performance.now();
  const node = await YearNode.start(dataDir, site.now);
  const crowd = new Crowd(node, scripts, site.members, plan.isAllSealed);
  await crowd.growTo(plan.members);
  const [first, end] = [firstDayOf(month), firstDayOf(month + 1)];
  const [residentMb, nightsMs, vacuumsMs] = [[], [], []];
  const backups = new Map<number, number>();
  let unskipped = 0;
  for (let day = first; day < end; day++) {
    await crowd.signIn();
    const hasTournament = day % 14 === 0;
    if (hasTournament) await crowd.holdTournament();
    await crowd.playMatches(plan.matchesADay - (hasTournament ? TOURNAMENT_MATCHES : 0));
    await crowd.askInVain();
    residentMb.push(megabytes((await node.tell('memory')).rss));
    if (++unskipped < plan.daysAStep && day < end - 1) continue;

    vacuumsMs.push(await node.tell('chores'));
    const nightAt = performance.now();
    await node.tell('skipBy', unskipped * NIGHT_MS);
    await node.tell('finishJobs');
    nightsMs.push(performance.now() - nightAt);
    unskipped = 0;
    const { madeAt, bytes, failure } = await node.tell('lastBackup');
    if (failure) throw new Error(`The backup of day ${day + 1} failed: ${failure}`);
    if (madeAt) backups.set(madeAt, bytes);
  }
  const [counts] = await node.tell('sql', COUNTS);
  const { cpu } = await node.tell('memory');
  const now = await node.tell('now');
  await node.stop();
  const figures = {
    month,
    ...counts,
    residentMb,
    medianMs: rounded(median(crowd.latencies)),
    p99Ms: rounded(quantile(crowd.latencies, 0.99)),
    vacuumWaitMs: rounded(median(vacuumsMs)),
    backups: backups.size,
    backupMb: rounded(([...backups.values()].at(-1) ?? 0) / 1e6),
    nightSeconds: rounded(median(nightsMs) / 1000),
    serverCpuSeconds: Math.round((cpu.user + cpu.system) / 1e6),
    seconds: Math.round((performance.now() - startedAt) / 1000),
  };
  return { figures, site: { now, members: crowd.members } };
}
