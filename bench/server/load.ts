import { cpus } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Server } from './contenders.js';
import type { Room } from './drivers/wire.js';
import type { Script } from './scripts.js';

export function quantile(values: readonly number[], share: number): number {
  return (
    values.toSorted((a, b) => a - b)[Math.min(values.length - 1, Math.floor(values.length * share))] ??
    Number.NaN
  );
}

export const median = (values: readonly number[]): number => quantile(values, 0.5);

/** A room that is somewhere in its script. */
export class Play {
  readonly room: Room;
  readonly script: Script;
  next = 0;

  constructor(room: Room, script: Script) {
    this.room = room;
    this.script = script;
  }

  get hasMore(): boolean {
    return this.next < this.script.actions.length;
  }

  /** Gives the milliseconds from sending the action to the opponent having it. */
  async step(): Promise<number> {
    const action = this.script.actions[this.next++];
    if (!action) throw new Error('The script has run out.');
    const sentAt = performance.now();
    await this.room.play(action);
    const latency = performance.now() - sentAt;
    const rest = this.room.follow?.(action);
    if (rest) await rest;
    return latency;
  }

  async runTo(index: number): Promise<void> {
    while (this.next < index) await this.step();
  }
}

/** Does `count` jobs, `width` at a time. */
export async function inParallel<Result>(
  count: number,
  width: number,
  job: (index: number) => Promise<Result>,
): Promise<Result[]> {
  const results: Result[] = [];
  let next = 0;
  const work = async (): Promise<void> => {
    for (let index = next++; index < count; index = next++) results[index] = await job(index);
  };
  await Promise.all(Array.from({ length: width }, work));
  return results;
}

export async function openPlay(server: Server, scripts: readonly Script[], index: number): Promise<Play> {
  const script = scripts[index % scripts.length] as Script;
  return new Play(await server.open(script), script);
}

/** Creates, joins, plays and leaves whole matches as fast as they go. Gives the number of actions. */
export async function playMatches(
  server: Server,
  scripts: readonly Script[],
  matches: number,
  rooms: number,
): Promise<number> {
  const counts = await inParallel(matches, rooms, async (index) => {
    const play = await openPlay(server, scripts, index);
    await play.runTo(play.script.actions.length);
    play.room.finish?.();
    play.room.close();
    return play.next;
  });
  return counts.reduce((sum, count) => sum + count);
}

/** Sends actions at a steady rate, whatever the server's pace, to the rooms in turn. Gives their latencies. */
export async function playAtRate(
  plays: readonly Play[],
  perSecond: number,
  seconds: number,
): Promise<number[]> {
  const idle = plays.filter((play) => play.hasMore);
  const steps: Promise<number>[] = [];
  const start = performance.now();
  while (steps.length < perSecond * seconds) {
    const isDue = steps.length <= ((performance.now() - start) * perSecond) / 1000;
    const play = isDue ? idle.shift() : undefined;
    if (play) steps.push(play.step().finally(() => play.hasMore && idle.push(play)));
    else await sleep(1);
  }
  return Promise.all(steps);
}

export interface Cost {
  readonly actionsPerSecond: number;
  readonly serverMicros: number;
  /** Of all processes: the server, PostgreSQL and the load generator. */
  readonly machineMicros: number;
}

function machineBusyMicros(): number {
  return cpus().reduce((sum, { times }) => sum + times.user + times.nice + times.sys + times.irq, 0) * 1000;
}

/** The cost of each of the actions that `work` does and counts. */
export async function costOf(server: Server, work: () => Promise<number>): Promise<Cost> {
  const [before, busy, start] = [await server.read('cpu'), machineBusyMicros(), performance.now()];
  const actions = await work();
  return {
    actionsPerSecond: (actions * 1000) / (performance.now() - start),
    machineMicros: (machineBusyMicros() - busy) / actions,
    serverMicros: ((await server.read('cpu')).cpuMicros - before.cpuMicros) / actions,
  };
}
