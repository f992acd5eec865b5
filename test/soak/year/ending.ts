// What is asked of the site when its year is over.
import { execFile } from 'node:child_process';
import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { median, quantile } from '../../../bench/server/load.js';
import type { Script } from '../../../bench/server/scripts.js';
import { packageFile } from '../../../src/platform/package-file.js';
import { ADMIN_TOKEN, Visitor } from '../../integration/accounts/support.js';
import { Crowd } from './crowd.js';
import { rounded, type Site } from './month.js';
import { YearNode } from './node.js';

const WARM_UP_ROUNDS = 5;
const ROUNDS = 40;
const MATCHES_A_ROUND = 10;

/** Nothing else runs, so that neither server takes the processor from the other's turn. */
const QUIET = { BACKUPS_KEPT: '0', AUDIT_SECONDS: '0' };

/** Plays on two sites by turns, so that a slow spell of the machine falls on both. */
export async function compareMoves(
  sites: readonly (Site & { dataDir: string })[],
  scripts: readonly Script[],
) {
  const nodes = await Promise.all(sites.map(({ dataDir, now }) => YearNode.start(dataDir, now, QUIET)));
  const crowds = nodes.map((node, at) => new Crowd(node, scripts, sites[at].members));
  for (let round = -WARM_UP_ROUNDS; round < ROUNDS; round++) {
    for (const crowd of round % 2 ? crowds : crowds.toReversed()) {
      if (round === 0) crowd.latencies.length = 0;
      await crowd.playMatches(MATCHES_A_ROUND);
    }
  }
  await Promise.all(nodes.map((node) => node.stop()));
  const [first, last] = crowds.map(({ latencies }) => ({
    moves: latencies.length,
    medianMs: rounded(median(latencies)),
    p99Ms: rounded(quantile(latencies, 0.99)),
  }));
  return { first, last, p99Ratio: rounded(last.p99Ms / first.p99Ms) };
}

/** Restores the newest of the server's own backups into an empty folder, and audits every match there. */
export async function restoreAndAudit(dataDir: string, restoredDir: string, now: number) {
  const kept = (await readdir(join(dataDir, 'backups'))).sort();
  const startedAt = performance.now();
  const words = [
    'restore',
    join(dataDir, 'backups', kept.at(-1)),
    '--sealing-key',
    join(dataDir, 'keys', 'sealing.key'),
  ];
  await promisify(execFile)(process.execPath, [packageFile('dist/cli/main.js').pathname, ...words], {
    cwd: dataDir,
    env: { DATA_DIR: restoredDir },
  });
  const restoreSeconds = Math.round((performance.now() - startedAt) / 1000);

  const node = await YearNode.start(restoredDir, now, QUIET);
  const admin = new Visitor(node.url, { authorization: `Bearer ${ADMIN_TOKEN}` });
  const answer = await (await admin.send('POST /admin/audit', {})).text();
  const [{ played, lastStored }] = await node.tell(
    'sql',
    'SELECT count(winner)::int AS played, max(number) AS "lastStored" FROM matches',
  );
  await node.stop();
  const lines = answer.trim().split('\n').map(JSON.parse);
  if (lines.at(-1).type !== 'end') throw new Error('The audit was cut off.');
  const { audited, failed } = lines.at(-1);
  // A restore skips numbers above the last match, which may have been given since the backup.
  const gaps = lines.filter(({ type, from }) => type === 'gap' && from < lastStored);
  const skipped = gaps.reduce((sum, { from, to }) => sum + to - from + 1, 0);
  return { backupsKept: kept.length, restoreSeconds, played, audited, failed, skipped };
}
