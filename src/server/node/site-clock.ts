import { EventEmitter } from 'node:events';
import { type Cancel, type Clock, repeat } from '../../platform/clock.js';
import type { Queryable } from '../db/backend.js';
import {
  type Correction,
  readTime,
  removeCorrection,
  type TimeReading,
  writeCorrection,
} from './database-time.js';
import type { Logger } from './log.js';

const LOOK_MS = 1000;
/** A smaller difference is drift, and is made up at once. */
const STEP_MS = 250;
/** A step that is taken back within this time was a mistake, and the site never follows it. */
export const PATIENCE_MS = 60_000;

export interface SiteClockNeeds {
  readonly steadyClock: Clock;
  readonly pool: Queryable;
  readonly log: Logger;
  /** Instead of the database's clock. */
  readonly wallTime?: (() => number) | undefined;
}

/** The time at which a node that starts now joins the others. */
function agreedTime({ time, correction }: TimeReading): number {
  if (!correction) return time;
  const left = correction.until - (time + correction.ms);
  return left > 0 && left <= PATIENCE_MS + STEP_MS ? time + correction.ms : time;
}

/**
 * The one time of all nodes. It runs on a clock that nobody can set, and takes the date from the database, so a
 * node's own date counts for nothing. When the database's clock steps, the site goes on as it was. If the step
 * lasts, all nodes jump at one agreed instant.
 */
export class SiteClock extends EventEmitter<{ jump: [from: number] }> implements Clock {
  readonly #needs: SiteClockNeeds;
  #offset = 0;
  #awaited: Correction | undefined;
  #cancelJump: Cancel | undefined;
  #stopLooking: (() => Promise<void>) | undefined;

  constructor(needs: SiteClockNeeds) {
    super();
    this.#needs = needs;
  }

  now(): number {
    return this.#needs.steadyClock.now() + this.#offset;
  }

  after(ms: number, action: () => unknown): Cancel {
    return this.#needs.steadyClock.after(ms, action);
  }

  async start(): Promise<void> {
    const { log } = this.#needs;
    const { reading, aheadBy } = await this.#read();
    this.#offset += aheadBy(agreedTime(reading));
    this.#stopLooking = repeat(this, LOOK_MS, () =>
      this.#look().catch((err) => log.debug({ err }, "could not read the database's clock")),
    );
  }

  async stop(): Promise<void> {
    await this.#stopLooking?.();
    this.#await(undefined);
  }

  /** `aheadBy` says how far a time of the reading is ahead of ours, beyond what the query's duration explains. */
  async #read(): Promise<{ reading: TimeReading; aheadBy(time: number): number }> {
    const { pool, steadyClock, wallTime } = this.#needs;
    const askedAt = steadyClock.now();
    const stored = await readTime(pool);
    const reading = { ...stored, time: wallTime?.() ?? stored.time };
    const answeredAt = steadyClock.now();
    const aheadBy = (time: number): number => {
      const steady = time - this.#offset;
      return steady - Math.min(Math.max(steady, askedAt), answeredAt);
    };
    return { reading, aheadBy };
  }

  async #look(): Promise<void> {
    const { pool, log } = this.#needs;
    const { reading, aheadBy } = await this.#read();
    const { time, latestBeat, correction } = reading;
    const step = aheadBy(time);
    if (Math.abs(step) <= STEP_MS) {
      this.#offset += step;
      this.#await(undefined);
      if (correction) await removeCorrection(pool);
    } else if (correction && Math.abs(aheadBy(time + correction.ms)) <= STEP_MS) {
      this.#await(correction);
    } else if (step > 0 && aheadBy(latestBeat) > STEP_MS) {
      // Other nodes have gone on, so it is this one's machine that stood still.
      this.#jump(aheadBy(agreedTime(reading)));
    } else {
      log.warn({ ms: step }, "the machine's clock has stepped: the site follows it if that lasts a minute");
      const own = { ms: -step, until: this.#awaited?.until ?? this.now() + PATIENCE_MS };
      this.#await(own);
      await writeCorrection(pool, own);
    }
  }

  #await(correction: Correction | undefined): void {
    this.#cancelJump?.();
    this.#awaited = correction;
    this.#cancelJump =
      correction && this.after(correction.until - this.now(), () => this.#jump(-correction.ms));
  }

  #jump(ms: number): void {
    const from = this.now();
    this.#await(undefined);
    this.#offset += ms;
    this.#needs.log.warn({ ms }, "the site has followed a step of the machine's clock");
    this.emit('jump', from);
  }
}
