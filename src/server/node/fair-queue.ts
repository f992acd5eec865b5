import { performance } from 'node:perf_hooks';
import { setImmediate as nextTurn, setTimeout as rest } from 'node:timers/promises';
import { refused } from '../../game/protocol/index.js';

/** After a step the queue rests this many times as long as the step took. */
const REST_FACTOR = 3;
/** A step that waited for a stalled database has not used the processor for that long. */
const LONGEST_REST_MS = 100;
/** So much rest may be owed before any is taken, so that a single request is not slowed. */
const BURST_MS = 400;
/** After this long without a move, there is no play to rest for. */
const QUIET_MS = 60_000;
/** After a task on another thread, at half load. Cores are often shared, so by then play has none to spare. */
const THREAD_REST_FACTOR = 40;
/** However busy play is, other work goes on. */
const LONGEST_THREAD_REST_MS = 15_000;
/** Writing goes on after `send` has returned, so it is paid for by size. */
const BYTES_PER_MS = 40_000;
const MOST_WAITING = 1000;

/** Up to this size, sending costs about as much as a move does. */
export const SMALL_BYTES = 32 * 1024;

interface Step {
  readonly bytes: number;
  run(): Promise<void>;
}

/**
 * The one way in which work yields to play. It runs one short step at a time, for each asker in turn, and during
 * play in a quarter of the time at most. It shares out the processor, so it goes by real time and not by the site's clock.
 */
export class FairQueue {
  readonly #waiting = new Map<string, Step[]>();
  #isWorking = false;
  /** When the steps so far will have been paid for with rest. */
  #restedAt = Number.NEGATIVE_INFINITY;
  #playedAt = Number.NEGATIVE_INFINITY;

  notePlay(): void {
    this.#playedAt = performance.now();
  }

  /** Everybody else waits for `work`, so it must not itself wait for this queue. `bytes` is how much it sends. */
  run<Result>(asker: string, work: () => Result | Promise<Result>, bytes = 0): Promise<Result> {
    return new Promise((resolve, reject) => {
      const steps = this.#waiting.get(asker) ?? [];
      if (steps.length >= MOST_WAITING)
        throw refused('rate-limited', 'Too many large answers at once: slow down.');
      steps.push({ bytes, run: () => Promise.resolve().then(work).then(resolve, reject) });
      this.#waiting.set(asker, steps);
      if (!this.#isWorking) void this.#work();
    });
  }

  /**
   * For a long series of tasks on another thread. They need no turn, but they take a core that play may want.
   * So the asker alone rests after each: not at all on an idle node, and the longer the busier this thread was.
   */
  async runOnThread<Result>(task: () => Promise<Result>, signal: AbortSignal): Promise<Result> {
    const before = performance.eventLoopUtilization();
    const result = await task();
    const { active, idle } = performance.eventLoopUtilization(before);
    const owed = (active + idle) * THREAD_REST_FACTOR * (active / (idle + 1)) ** 2;
    await rest(Math.min(LONGEST_THREAD_REST_MS, owed), undefined, { signal });
    return result;
  }

  async #work(): Promise<void> {
    this.#isWorking = true;
    await nextTurn();
    // An asker who is put back goes to the end, where this loop comes to them again.
    for (const [asker, steps] of this.#waiting) {
      const step = steps.shift();
      this.#waiting.delete(asker);
      if (steps.length > 0) this.#waiting.set(asker, steps);
      const begunAt = performance.now();
      await step?.run();
      const took = performance.now() - begunAt;
      const factor = begunAt < this.#playedAt + QUIET_MS ? REST_FACTOR : 0;
      const owed = Math.min(LONGEST_REST_MS, took * factor) + (step?.bytes ?? 0) / BYTES_PER_MS;
      this.#restedAt = Math.max(this.#restedAt, begunAt) + took + owed;
      const excess = this.#restedAt - performance.now() - BURST_MS;
      await (excess > 0 ? rest(excess) : nextTurn());
    }
    this.#isWorking = false;
  }
}
