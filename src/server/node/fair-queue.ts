import { performance } from 'node:perf_hooks';
import { setImmediate as nextTurn, setTimeout as rest } from 'node:timers/promises';
import { LRUCache } from 'lru-cache';
import pLimit, { type LimitFunction } from 'p-limit';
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
/** A move that takes longer to store is waiting for the database, and other work need not wait with it. */
const LONGEST_MOVE_MS = 5;
/** Of one asker. */
export const MOST_WAITING = 1000;
/** Half of PostgreSQL's pool, so that a move always finds a connection. */
const TURNS_AT_ONCE = 4;
/** A turn that lasts longer is waiting for something, and the next one need not wait with it. */
const LONGEST_TURN_MS = 250;
/** Waiting for the database, the disk or a crowded machine costs play less than working does. */
const WAITING_WEIGHT = 0.25;
/** Reading a request and writing its answer lie outside its turn. */
const TURN_OVERHEAD_MS = 0.25;
/** So much rest an asker may owe before taking any, so that opening a page is not slowed. */
const SHARE_BURST_MS = 250;
const SHARES_KEPT = 5000;

/** Up to this size, sending costs about as much as a move does. */
export const SMALL_BYTES = 32 * 1024;

interface Step {
  readonly bytes: number;
  run(): Promise<void>;
}

interface Share {
  readonly line: LimitFunction;
  /** When the turns so far will have been paid for with rest. */
  restedAt: number;
}

/** `bytes` is how much the turn sends. Only the first call counts. */
export type EndTurn = (bytes?: number) => void;

/**
 * The one way in which work yields to play. It shares out the processor, so it goes by real time and not by the site's clock.
 *
 * A request takes a **turn**. An asker has one at a time, and during play only its share of the time.
 * Long work is cut into **steps**. They run one at a time, and during play all together in a quarter of the time.
 * A turn may wait for steps, but a step waits for nothing in this queue. Neither begins while a move is being stored.
 */
export class FairQueue {
  readonly #waiting = new Map<string, Step[]>();
  #isWorking = false;
  /** When the steps so far will have been paid for with rest. */
  #restedAt = Number.NEGATIVE_INFINITY;
  #playedAt = Number.NEGATIVE_INFINITY;
  /** The latest move, until it is stored. */
  #move: Promise<unknown> | undefined;

  readonly #shares = new LRUCache<string, Share>({
    max: SHARES_KEPT,
    memoMethod: () => ({ line: pLimit(1), restedAt: Number.NEGATIVE_INFINITY }),
  });
  readonly #places = pLimit(TURNS_AT_ONCE);
  readonly #sharePercent: number;

  /** With a share of 100, nobody waits for a turn. */
  constructor(sharePercent = 100) {
    this.#sharePercent = sharePercent;
  }

  notePlay(storing: Promise<unknown>): void {
    const pass = (): void => {
      if (this.#move === move) this.#move = undefined;
    };
    const move = storing.then(pass, pass);
    this.#move = move;
    this.#playedAt = performance.now();
  }

  /** How many turns the asker has yet to be given. */
  waiting(asker: string): number {
    return this.#shares.peek(asker)?.line.pendingCount ?? 0;
  }

  /** Resolves when the turn begins. An urgent one waits only for the asker's own, and never for other askers. */
  takeTurn(asker: string, isUrgent = false): Promise<EndTurn> {
    if (this.#sharePercent === 100) return Promise.resolve(() => {});
    const share = this.#shares.memo(asker);
    return new Promise((begin) => {
      const hold = (): Promise<void> => this.#holdTurn(share, begin);
      void share.line(async () => {
        await this.#giveWay(share.restedAt - performance.now() - SHARE_BURST_MS);
        await (isUrgent ? hold() : this.#places(hold));
      });
    });
  }

  /** For what a request goes on to do after its own turn has ended, such as each file of a download. */
  async inTurn<Result>(asker: string, work: () => Promise<Result>): Promise<Result> {
    const endTurn = await this.takeTurn(asker);
    return work().finally(endTurn);
  }

  /** One step. Everybody else waits for `work`, so it must not itself wait for this queue. `bytes` is how much it sends. */
  run<Result>(asker: string, work: () => Result | Promise<Result>, bytes = 0): Promise<Result> {
    return new Promise((resolve, reject) => {
      const steps = this.#waiting.get(asker) ?? [];
      if (steps.length >= MOST_WAITING)
        throw refused('rate-limited', 'Too much is waiting for this address: slow down.');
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

  #isPlayedAt(time: number): boolean {
    return time < this.#playedAt + QUIET_MS;
  }

  /** Rests for as long as is owed, and then lets any move that has arrived be stored. */
  async #giveWay(owedMs = 0): Promise<void> {
    await (owedMs > 0 ? rest(owedMs) : nextTurn());
    if (!this.#move) return;
    await Promise.race([this.#move, rest(LONGEST_MOVE_MS)]);
    // The move is sent on first, too.
    await nextTurn();
  }

  async #holdTurn(share: Share, begin: (end: EndTurn) => void): Promise<void> {
    // Or a line of quick turns would leave no gap in which to read a move.
    await nextTurn();
    const [begunAt, usage] = [performance.now(), process.cpuUsage()];
    let timer: NodeJS.Timeout | undefined;
    const bytes = await new Promise<number | undefined>((end) => {
      timer = setTimeout(() => end(0), LONGEST_TURN_MS);
      begin(end);
    });
    clearTimeout(timer);
    if (!this.#isPlayedAt(begunAt)) return;
    const took = Math.min(LONGEST_TURN_MS, performance.now() - begunAt);
    const { user, system } = process.cpuUsage(usage);
    const worked = Math.min(took, (user + system) / 1000);
    const sending = (bytes ?? 0) / (BYTES_PER_MS * REST_FACTOR);
    const cost = worked + (took - worked) * WAITING_WEIGHT + TURN_OVERHEAD_MS + sending;
    share.restedAt = Math.max(share.restedAt, begunAt) + took + cost * (100 / this.#sharePercent - 1);
  }

  async #work(): Promise<void> {
    this.#isWorking = true;
    await this.#giveWay();
    // An asker who is put back goes to the end, where this loop comes to them again.
    for (const [asker, steps] of this.#waiting) {
      const step = steps.shift();
      this.#waiting.delete(asker);
      if (steps.length > 0) this.#waiting.set(asker, steps);
      const begunAt = performance.now();
      await step?.run();
      const took = performance.now() - begunAt;
      const factor = this.#isPlayedAt(begunAt) ? REST_FACTOR : 0;
      const owed = Math.min(LONGEST_REST_MS, took * factor) + (step?.bytes ?? 0) / BYTES_PER_MS;
      this.#restedAt = Math.max(this.#restedAt, begunAt) + took + owed;
      await this.#giveWay(this.#restedAt - performance.now() - BURST_MS);
    }
    this.#isWorking = false;
  }
}
