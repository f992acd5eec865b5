import { fork } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { withServer } from './contenders.js';
import { inParallel, median, openPlay, playAtRate, playMatches, quantile } from './load.js';
import type { Script } from './scripts.js';

const NUISANCES = ['none', 'log', 'record', 'reconnect'] as const;
const ROOMS = 20;
const ACTIONS_PER_SECOND = 200;
const SECONDS = 5;

/** The p99 of other matches, in milliseconds, while one address keeps asking for the whole of a long match. */
export function neighbours(
  scripts: readonly Script[],
  long: Script,
  repeats: number,
): Promise<Record<string, number>> {
  return withServer('postgres', async (server) => {
    await playMatches(server, scripts, 100, 20);
    const target = await openPlay(server, [long], 0);
    await target.runTo(long.actions.length);
    target.room.close();

    async function p99Under(kind: (typeof NUISANCES)[number]): Promise<number> {
      const plays = await inParallel(ROOMS, ROOMS, (index) => openPlay(server, scripts, index));
      await Promise.all(plays.map((play) => play.runTo(10)));
      const program = new URL('nuisance.js', import.meta.url);
      const nuisance =
        kind === 'none' ? undefined : fork(program, [kind, server.url + target.room.path], { execArgv: [] });
      await sleep(1500);
      const latencies = await playAtRate(plays, ACTIONS_PER_SECOND, SECONDS);
      if (nuisance && !nuisance.kill()) throw new Error(`The nuisance "${kind}" stopped early.`);
      if (nuisance) await once(nuisance, 'exit');
      for (const { room } of plays) room.close();
      return quantile(latencies, 0.99);
    }

    const runs = NUISANCES.map((): number[] => []);
    for (let repeat = 0; repeat < repeats; repeat++)
      for (const [index, kind] of NUISANCES.entries()) runs[index]?.push(await p99Under(kind));
    return Object.fromEntries(NUISANCES.map((kind, index) => [kind, median(runs[index] ?? [])]));
  });
}
