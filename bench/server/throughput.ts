import { CONTENDER_NAMES, type ContenderName, withServer } from './contenders.js';
import { type Cost, costOf, median, playMatches } from './load.js';
import type { Script } from './scripts.js';

const ROOMS = 200;
const MATCHES = 400;
const WARM_UP_MATCHES = 200;

export interface Throughput extends Cost {
  readonly actions: number;
  readonly runs: readonly number[];
}

/** The servers take turns, so that a slow spell of the machine falls on all alike. */
export async function throughput(
  scripts: readonly Script[],
  repeats: number,
): Promise<Record<ContenderName, Throughput>> {
  const runs: (Cost & { name: ContenderName })[] = [];
  let actions = 0;
  for (let repeat = 1; repeat <= repeats; repeat++) {
    for (const name of CONTENDER_NAMES) {
      const cost = await withServer(name, async (server) => {
        await playMatches(server, scripts, WARM_UP_MATCHES, WARM_UP_MATCHES);
        return costOf(server, async () => {
          actions = await playMatches(server, scripts, MATCHES, ROOMS);
          return actions;
        });
      });
      console.error(`run ${repeat}: ${name} ${Math.round(cost.actionsPerSecond)} actions/s`);
      runs.push({ name, ...cost });
    }
  }
  const summaryOf = (name: ContenderName): Throughput => {
    const values = (field: keyof Cost): number[] =>
      runs.filter((run) => run.name === name).map((run) => run[field]);
    return {
      actionsPerSecond: median(values('actionsPerSecond')),
      serverMicros: median(values('serverMicros')),
      machineMicros: median(values('machineMicros')),
      actions,
      runs: values('actionsPerSecond'),
    };
  };
  return Object.fromEntries(CONTENDER_NAMES.map((name) => [name, summaryOf(name)])) as Record<
    ContenderName,
    Throughput
  >;
}
