import { setTimeout as sleep } from 'node:timers/promises';
import { type ContenderName, type Server, withServer } from './contenders.js';
import { costOf, inParallel, median, openPlay, type Play, playAtRate } from './load.js';
import type { Script } from './scripts.js';

const FEW = 500;
const MANY = 5000;
/** Past the set-up and a few moves into the first game. */
const OPENING_ACTIONS = 16;
/** Matches in step would all end a game at once, and the two sizes would be given different work. */
const STAGGER_ACTIONS = 79;
/** One whole cycle of the heartbeat, so that every socket's ping is counted once. */
const IDLE_SECONDS = 100;
/** The SDK asks for the time after this long a silence, to learn whether its socket is dead. */
const PING_SECONDS = 45;
/** Lets what the set-up took go back to the system: its garbage, and threads that end after an idle minute. */
const SETTLE_SECONDS = 75;

export interface Scale {
  readonly rssKbPerRoom: number;
  readonly heapKbPerRoom: number;
  readonly idleCpuPercent: number;
  readonly pingedCpuPercent: number;
  readonly microsAt500: number;
  readonly microsAt5000: number;
}

function startPlays(server: Server, scripts: readonly Script[], count: number): Promise<Play[]> {
  return inParallel(count, 50, async (index) => {
    const play = await openPlay(server, scripts, index);
    await play.runTo(OPENING_ACTIONS + (index % STAGGER_ACTIONS));
    return play;
  });
}

async function microsAnAction(server: Server, plays: readonly Play[]): Promise<number> {
  // Code that has lain idle has to be compiled again, which is no cost of having many matches.
  await playAtRate(plays, 2000, 5);
  const runs: number[] = [];
  while (runs.length < 3) {
    runs.push((await costOf(server, async () => (await playAtRate(plays, 1000, 4)).length)).serverMicros);
  }
  return median(runs);
}

async function cpuPercent(server: Server, work: () => Promise<unknown>): Promise<number> {
  const [before, start] = [await server.read('cpu'), performance.now()];
  await work();
  return ((await server.read('cpu')).cpuMicros - before.cpuMicros) / (performance.now() - start) / 10;
}

async function pingInTurn(plays: readonly Play[]): Promise<void> {
  for (const { room } of plays) {
    room.ping?.();
    await sleep((PING_SECONDS * 1000) / plays.length);
  }
}

/** Memory is the growth from 500 running matches to 5,000, so that what a server needs anyway is not in it. */
export function scale(name: ContenderName, scripts: readonly Script[]): Promise<Scale> {
  return withServer(name, async (server) => {
    const few = await startPlays(server, scripts, FEW);
    const microsAt500 = await microsAnAction(server, few);
    await sleep(SETTLE_SECONDS * 1000);
    const before = await server.read('memory');

    const all = [...(await startPlays(server, scripts, MANY - FEW)), ...few];
    await sleep(SETTLE_SECONDS * 1000);
    const after = await server.read('memory');
    const idleCpuPercent = await cpuPercent(server, () => sleep(IDLE_SECONDS * 1000));
    const pingedCpuPercent = await cpuPercent(server, () => pingInTurn(all));
    const microsAt5000 = await microsAnAction(server, all);
    for (const { room } of all) room.close();
    return {
      rssKbPerRoom: (after.rss - before.rss) / (MANY - FEW) / 1024,
      heapKbPerRoom: (after.heap - before.heap) / (MANY - FEW) / 1024,
      idleCpuPercent,
      pingedCpuPercent,
      microsAt500,
      microsAt5000,
    };
  });
}
