import { execFile } from 'node:child_process';
import { randomInt } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import type { ServerProcess, Settings } from '../../support/processes.js';
import type { Crowd } from './crowd.js';
import { requireAllLogged, watchLog } from './log.js';
import { leaveClosing } from './sealed.js';
import type { Figures, Scenario, Stage } from './stage.js';

/** After every tenth kill, the server is killed once more while it starts and recovers. */
const STARTUP_KILL_EVERY = 10;

/** On several nodes play never pauses, so it is slower there, to leave the processor to the restarts. */
function crowdFor(stage: Stage, nodes: number, isFull: boolean): Promise<Crowd> {
  return isFull ? stage.crowd(50, 400 * nodes) : stage.crowd(6, 50);
}

async function randomMoment(crowd: Crowd): Promise<void> {
  await crowd.playing();
  await sleep(randomInt(1000));
}

/** Several nodes are killed in turn: players stay where they have fled to, so one alone would soon be empty. */
async function killRepeatedly(
  stage: Stage,
  nodes: ServerProcess[],
  isFull: boolean,
  onRestart?: (node: ServerProcess) => Promise<unknown>,
): Promise<Figures> {
  const crowd = await crowdFor(stage, nodes.length, isFull);
  let kills = 0;
  let startMs = 1000;
  let killsInStartup = 0;
  let requireEnded: (() => Promise<void>) | undefined;
  for (kills of stage.faults(isFull ? 100 : 2)) {
    const server = nodes[kills % nodes.length];
    await randomMoment(crowd);
    requireEnded ??= await leaveClosing(stage, [...new Set([server, ...nodes].map(({ url }) => url))]);
    await server.kill();
    if (kills % STARTUP_KILL_EVERY === 0) {
      server.launch();
      await sleep(randomInt(startMs));
      await server.kill();
      killsInStartup++;
    }
    const launchedAt = Date.now();
    await server.start();
    startMs = Date.now() - launchedAt;
    await onRestart?.(server);
  }
  const figures = await crowd.finish();
  await requireEnded?.();
  return { kills, killsInStartup, ...figures };
}

export const killEmbedded: Scenario = async (stage, isFull) => {
  const server = await stage.server();
  return killRepeatedly(stage, [server], isFull);
};

export const killOnPostgres: Scenario = async (stage, isFull) => {
  const server = await stage.server(await stage.postgres());
  return killRepeatedly(stage, [server], isFull);
};

export function startNodes(stage: Stage, count: number, settings: Settings): Promise<ServerProcess[]> {
  return Promise.all(Array.from({ length: count }, () => stage.server(settings)));
}

export const killOneOfThree: Scenario = async (stage, isFull) => {
  const settings = await stage.postgres();
  const nodes = await startNodes(stage, 3, settings);
  const figures = await killRepeatedly(stage, nodes, isFull, ({ url }) => watchLog(stage, url));
  return { ...figures, ...(await requireAllLogged(stage, nodes[0].url, settings.DATABASE_URL)) };
};

/** Every other stop is `immediate`, which is PostgreSQL's crash: it recovers from its WAL. */
export const restartPostgres: Scenario = async (stage, isFull) => {
  const { TEST_PG_CTL } = process.env;
  if (!TEST_PG_CTL) throw new Error('This scenario stops PostgreSQL: run it under scripts/with-postgres.sh.');
  const control = (...args: string[]) => promisify(execFile)(TEST_PG_CTL, args);
  await startNodes(stage, 2, await stage.postgres());
  const crowd = await crowdFor(stage, 2, isFull);
  let restarts = 0;
  for (restarts of stage.faults(isFull ? 20 : 2)) {
    await randomMoment(crowd);
    await control('stop', restarts % 2 === 0 ? '--mode=fast' : '--mode=immediate');
    // Once, it stays away for longer than the whole clock of a one-point match.
    await sleep(isFull && restarts === 10 ? 140_000 : randomInt(isFull ? 7000 : 1000));
    await control('start');
  }
  return { restarts, ...(await crowd.finish()) };
};
