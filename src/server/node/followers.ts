import { repeat } from '../../platform/clock.js';
import {
  type Ending,
  endingsAfter,
  moveCursor,
  placeEndings,
  readCursor,
  type Transaction,
} from '../play/store/endings.js';
import type { Services } from '../services.js';

/** Something that hangs from the end of a match. */
export interface Follower {
  /** Names its cursor. A new name starts from the first match that ever ended. */
  readonly name: string;
  readonly batchSize: number;
  /** How long it rests once it has caught up. */
  readonly restMs?: number;
  /**
   * Does any slow work for the next endings, which may be asked of it twice, and gives their effects.
   * Those are stored exactly once, with the cursor. They must be quick, and use only the transaction:
   * the embedded database has one connection.
   */
  prepare(endings: readonly Ending[]): Promise<(transaction: Transaction) => Promise<unknown>>;
}

interface Progress {
  readonly follower: Follower;
  place: number;
  notBefore: number;
  failures: number;
  running?: Promise<void> | undefined;
}

const LOOK_MS = 1000;
/** A batch costs much the same whatever its size. So while each look finds this many endings, looks are rarer. */
const BUSY_ENDINGS = 4;
const BUSY_LOOK_MS = 5000;
const LONGEST_RETRY_MS = 60_000;

type Needs = Pick<Services, 'steadyClock' | 'database' | 'log' | 'metrics' | 'uptime'>;

/** Shows each follower every ending once, in one order. Each runs by itself, so none can hold up another. */
export class Followers {
  readonly #needs: Needs;
  readonly #followers: Progress[] = [];
  #last = 0;
  #lookAt = 0;
  #stopLooking: (() => Promise<void>) | undefined;

  constructor(needs: Needs) {
    this.#needs = needs;
    needs.metrics.gauge('endings_unfollowed', 'Endings that the slowest follower has yet to see', () =>
      Math.max(0, ...this.#followers.map(({ place }) => this.#last - place)),
    );
  }

  add(follower: Follower): void {
    this.#followers.push({ follower, place: 0, notBefore: 0, failures: 0 });
  }

  start(): void {
    this.#stopLooking = repeat(this.#needs.steadyClock, LOOK_MS, () => this.#look());
  }

  /** Resolves when no follower has a batch in hand. */
  async idle(): Promise<void> {
    await Promise.all(this.#followers.map(({ running }) => running));
  }

  async close(): Promise<void> {
    const stopped = this.#stopLooking?.();
    this.#stopLooking = undefined;
    await stopped;
    await this.idle();
  }

  async #look(): Promise<void> {
    const { database, steadyClock: clock, log } = this.#needs;
    if (clock.now() < this.#lookAt) return;
    try {
      const last = await placeEndings(database.prisma);
      if (this.#last > 0 && last - this.#last >= BUSY_ENDINGS) this.#lookAt = clock.now() + BUSY_LOOK_MS;
      this.#last = last;
    } catch (err) {
      log.warn({ err }, 'could not look for ended matches');
    }
    for (const progress of this.#followers) {
      if (progress.place === this.#last || clock.now() < progress.notBefore) continue;
      progress.running ??= this.#catchUp(progress).finally(() => {
        progress.running = undefined;
      });
    }
  }

  async #catchUp(progress: Progress): Promise<void> {
    const { steadyClock: clock, log } = this.#needs;
    const { name, restMs = 0 } = progress.follower;
    try {
      while (await this.#takeBatch(progress)) progress.failures = 0;
      progress.notBefore = clock.now() + restMs;
    } catch (err) {
      progress.notBefore = clock.now() + Math.min(LONGEST_RETRY_MS, LOOK_MS * 2 ** progress.failures++);
      if (this.#stopLooking) log.warn({ err, follower: name }, 'a follower failed, and will try again');
    }
  }

  /** False when there is nothing for this node to do. */
  async #takeBatch(progress: Progress): Promise<boolean> {
    const { database, uptime } = this.#needs;
    const { follower } = progress;
    const { place, node } = await readCursor(database.prisma, follower.name);
    progress.place = place;
    const isAnothers = database.shared && uptime.otherNodes.includes(node ?? '');
    if (isAnothers || place >= this.#last || !this.#stopLooking) return false;

    const endings = await endingsAfter(database.prisma, place, follower.batchSize);
    const last = endings.at(-1);
    if (!last) return false;
    const effects = await follower.prepare(endings);
    await moveCursor(
      database.prisma,
      place,
      { follower: follower.name, place: last.place, node: uptime.node },
      effects,
    );
    return true;
  }
}
