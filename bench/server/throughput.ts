import { type ContenderName, withServer } from './contenders.js';
import { type Cost, costOf, median, playMatches } from './load.js';
import type { Script } from './scripts.js';

const ROOMS = 200;
const MATCHES = 400;
const WARM_UP_MATCHES = 200;
/** At a few hundred actions a second, the whole workload would take ten minutes. */
const SHARES: Partial<Record<ContenderName, number>> = { boardgameIoOnPostgres: 0.1 };
/** A room waits for each action for ever, and boardgame.io on PostgreSQL has been seen to leave one unanswered. */
const LONGEST_TURN_MS = 5 * 60_000;

export interface Throughput extends Cost {
  /** Of the whole machine. A turn takes several actions, so more and cheaper ones would not lower this. */
  readonly microsPerTurn: number;
  readonly runs: readonly number[];
}

/** The servers take turns, so that a slow spell of the machine falls on all alike. */
export async function throughput(
  scripts: readonly Script[],
  repeats: number,
  names: readonly ContenderName[],
): Promise<Partial<Record<ContenderName, Throughput>>> {
  const runs: (Cost & { name: ContenderName })[] = [];
  for (let repeat = 1; repeat <= repeats; repeat++) {
    for (const name of names) {
      const share = SHARES[name] ?? 1;
      const watchdog = setTimeout(() => {
        throw new Error(`${name} has stopped answering. Run again, or leave it out with --servers.`);
      }, LONGEST_TURN_MS);
      const cost = await withServer(name, async (server) => {
        await playMatches(server, scripts, WARM_UP_MATCHES * share, WARM_UP_MATCHES);
        return costOf(server, () => playMatches(server, scripts, MATCHES * share, ROOMS));
      });
      clearTimeout(watchdog);
      console.error(
        `run ${repeat}: ${name} ${Math.round(cost.actionsPerSecond)} actions/s, ${Math.round(cost.serverMicros)} µs each`,
      );
      runs.push({ name, ...cost });
    }
  }
  const actions = scripts.flatMap((script) => script.actions);
  const actionsPerTurn = actions.length / actions.filter(({ type }) => type === 'play').length;
  const summaryOf = (name: ContenderName): Throughput => {
    const values = (field: keyof Cost): number[] =>
      runs.filter((run) => run.name === name).map((run) => run[field]);
    return {
      actionsPerSecond: median(values('actionsPerSecond')),
      serverMicros: median(values('serverMicros')),
      machineMicros: median(values('machineMicros')),
      microsPerTurn: median(values('machineMicros')) * actionsPerTurn,
      runs: values('actionsPerSecond'),
    };
  };
  return Object.fromEntries(names.map((name) => [name, summaryOf(name)]));
}
