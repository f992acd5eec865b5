// The p99 of other players' moves while `fairgammon backup` runs, over that of calm rounds in between.
import { execFile } from 'node:child_process';
import { rm, stat } from 'node:fs/promises';
import { loadavg } from 'node:os';
import { join } from 'node:path';
import { parseArgs, promisify } from 'node:util';
import { CLI } from '../../test/support/processes.js';
import { type Server, withServer } from '../server/contenders.js';
import { inParallel, median, openPlay, playAtRate, playMatches, quantile } from '../server/load.js';
import { makeScripts } from '../server/scripts.js';

const { values } = parseArgs({
  options: {
    only: { type: 'string' },
    matches: { type: 'string', default: '1000' },
    rounds: { type: 'string', default: '5' },
  },
});
const ROOMS = 40;
const ACTIONS_PER_SECOND = 100;
const CALM_SECONDS = 10;
const scripts = await makeScripts(10, 1);
const longScripts = await makeScripts(2, 7);

async function p99Until(server: Server, isOver: (seconds: number) => boolean): Promise<number> {
  const plays = await inParallel(ROOMS, ROOMS, (index) => openPlay(server, longScripts, index));
  await Promise.all(plays.map((play) => play.runTo(10)));
  const latencies: number[] = [];
  for (let seconds = 0; !isOver(seconds); seconds++)
    latencies.push(...(await playAtRate(plays, ACTIONS_PER_SECOND, 1)));
  for (const { room } of plays) room.close();
  return quantile(latencies, 0.99);
}

async function besideBackup(server: Server): Promise<{ p99: number; seconds: number; bytes: number }> {
  const file = join(server.folder, 'site.gz');
  const env = { DATA_DIR: server.folder, DATABASE_URL: server.databaseUrl };
  let backup: Promise<unknown> | undefined;
  let seconds: number | undefined;
  const p99 = await p99Until(server, () => {
    const begunAt = performance.now();
    backup ??= promisify(execFile)(process.execPath, [CLI, 'backup', file], { env }).finally(() => {
      seconds = (performance.now() - begunAt) / 1000;
    });
    return seconds !== undefined;
  });
  await backup;
  const { size } = await stat(file);
  await rm(file);
  return { p99, seconds: seconds ?? Number.NaN, bytes: size };
}

async function measure(name: string, server: Server): Promise<void> {
  await playMatches(server, scripts, Number(values.matches), 20);
  const ratios: number[] = [];
  for (let round = 0; round < Number(values.rounds); round++) {
    const calm = await p99Until(server, (seconds) => seconds === CALM_SECONDS);
    const { p99, seconds, bytes } = await besideBackup(server);
    ratios.push(p99 / calm);
    console.log(
      `${name}: p99 ${calm.toFixed(1)} ms calm, ${p99.toFixed(1)} ms beside a backup of ${(bytes / 2 ** 20).toFixed(0)} MB ` +
        `that took ${seconds.toFixed(0)} s (load average ${loadavg()[0]?.toFixed(1)})`,
    );
  }
  console.log(`${name}: the median ratio is ${median(ratios).toFixed(2)}`);
}

// The background audit is off, so that a calm round is calm.
for (const name of ['embedded', 'postgres'] as const)
  if (!values.only || values.only === name)
    await withServer(name, (server) => measure(name, server), { AUDIT_SECONDS: '0' });
