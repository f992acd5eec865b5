import { type ContenderName, withServer } from './contenders.js';
import { inParallel, median, openPlay, playAtRate, playMatches, quantile } from './load.js';
import type { Script } from './scripts.js';

const ROOMS = 200;
const ACTIONS_PER_SECOND = 1000;
const SECONDS = 5;

export interface Latency {
  readonly p50Ms: number;
  readonly p99Ms: number;
}

/** From sending an action to the opponent having it, set-up actions included, at a steady rate. */
export function latency(name: ContenderName, scripts: readonly Script[], repeats: number): Promise<Latency> {
  return withServer(name, async (server) => {
    await playMatches(server, scripts, 100, 20);
    const runs: number[][] = [];
    while (runs.length < repeats) {
      const plays = await inParallel(ROOMS, 20, async (index) => {
        const play = await openPlay(server, scripts, index);
        // Matches that began in step would all build their archives in the same instant.
        await play.runTo(index % 80);
        return play;
      });
      runs.push(await playAtRate(plays, ACTIONS_PER_SECOND, SECONDS));
      for (const { room } of plays) room.close();
    }
    const at = (share: number): number => median(runs.map((latencies) => quantile(latencies, share)));
    return { p50Ms: at(0.5), p99Ms: at(0.99) };
  });
}
