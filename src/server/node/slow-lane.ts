import { setImmediate as nextTurn, setTimeout as rest } from 'node:timers/promises';
import { RefusedError } from '../../game/protocol/index.js';

/** After a job the lane rests this many times as long as the job took. */
const REST_FACTOR = 3;
/** A job that waited for a stalled database has not used the processor for that long. */
const LONGEST_REST_MS = 100;
const SHORTEST_REST_MS = 2;
/** Writing goes on after `send` has returned, so it is paid for by size. */
const BYTES_PER_MS = 40_000;
const MOST_WAITING = 1000;

/** Up to this size, sending costs about as much as a move does. */
export const SMALL_BYTES = 32 * 1024;

interface Job {
  readonly bytes: number;
  run(): Promise<void>;
}

/**
 * Work that no move waits for and that grows with a match or its audience: one small job at a time, for each
 * asker in turn, in a quarter of the time at most. It shares out the processor, so it goes by real time.
 */
export class SlowLane {
  readonly #waiting = new Map<string, Job[]>();
  #isWorking = false;

  run<Result>(asker: string, work: () => Result | Promise<Result>, bytes = 0): Promise<Result> {
    return new Promise((resolve, reject) => {
      const jobs = this.#waiting.get(asker) ?? [];
      if (jobs.length >= MOST_WAITING)
        throw new RefusedError({
          code: 'rate-limited',
          message: 'Too many large answers at once: slow down.',
        });
      jobs.push({ bytes, run: () => Promise.resolve().then(work).then(resolve, reject) });
      this.#waiting.set(asker, jobs);
      if (!this.#isWorking) void this.#work();
    });
  }

  async #work(): Promise<void> {
    this.#isWorking = true;
    await nextTurn();
    let owed = 0;
    // An asker who is put back goes to the end, where this loop comes to them again.
    for (const [asker, jobs] of this.#waiting) {
      const job = jobs.shift();
      this.#waiting.delete(asker);
      if (jobs.length > 0) this.#waiting.set(asker, jobs);
      const begunAt = performance.now();
      await job?.run();
      owed +=
        Math.min(LONGEST_REST_MS, (performance.now() - begunAt) * REST_FACTOR) +
        (job?.bytes ?? 0) / BYTES_PER_MS;
      if (owed < SHORTEST_REST_MS) continue;
      await rest(owed);
      owed = 0;
    }
    this.#isWorking = false;
  }
}
