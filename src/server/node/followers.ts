import { repeat } from '../../platform/clock.js';
import { type Feed, moveCursor, readCursor } from '../db/feed.js';
import { type Transaction, transact } from '../db/transaction.js';
import type { Services } from '../services.js';

interface Placed {
  readonly place: number;
}

/** Acts on every item of a feed, such as the endings of matches. */
export interface Follower<Item extends Placed> {
  readonly feed: Feed<Item>;
  /** Names its cursor. A new name starts from the feed's first item. */
  readonly name: string;
  readonly batchSize: number;
  /** How long it rests once it has caught up. */
  readonly restMs?: number;
  /**
   * Does any slow work for the next items, which may be asked of it twice, and gives their effects.
   * Those are stored exactly once, with the cursor, and must be quick.
   */
  prepare(items: readonly Item[]): Promise<(transaction: Transaction) => Promise<unknown>>;
}

/** What this node knows of a feed. */
interface Tail {
  last: number;
  grewAt: number;
  lookAt: number;
  looking?: Promise<void>;
  readonly readers: Reader[];
}

interface Reader {
  readonly follower: Follower<Placed>;
  place: number;
  notBefore: number;
  failures: number;
  running?: Promise<void> | undefined;
}

const LOOK_MS = 1000;
/** A batch costs much the same whatever its size. So while each look finds this many items, looks are rarer. */
const BUSY_ITEMS = 4;
const BUSY_LOOK_MS = 5000;
const LONGEST_RETRY_MS = 60_000;

type Needs = Pick<Services, 'steadyClock' | 'database' | 'log' | 'metrics' | 'uptime'>;

/** Shows each follower every item of its feed once, in one order. Each runs by itself, so none can hold up another. */
export class Followers {
  readonly #needs: Needs;
  readonly #tails = new Map<Feed<Placed>, Tail>();
  #stopLooking: (() => Promise<void>) | undefined;

  constructor(needs: Needs) {
    this.#needs = needs;
    needs.metrics.gauge('endings_unfollowed', 'Endings that the slowest follower has yet to see', () => {
      const tails = [...this.#tails.values()];
      return Math.max(0, ...tails.flatMap(({ last, readers }) => readers.map(({ place }) => last - place)));
    });
  }

  add<Item extends Placed>(follower: Follower<Item>): void {
    const tail = this.#tails.get(follower.feed) ?? { last: 0, grewAt: 0, lookAt: 0, readers: [] };
    this.#tails.set(follower.feed, tail);
    tail.readers.push({ follower, place: 0, notBefore: 0, failures: 0 });
  }

  start(): void {
    const lookAtAll = (): Promise<unknown> =>
      Promise.all([...this.#tails].map((entry) => this.#look(...entry)));
    this.#stopLooking = repeat(this.#needs.steadyClock, LOOK_MS, lookAtAll);
  }

  /** Says that a feed has grown. One that was quiet is read at once, and any other at the next look. */
  wake(feed: Feed<Placed>): void {
    const tail = this.#tails.get(feed);
    const now = this.#needs.steadyClock.now();
    if (!tail || now < tail.grewAt + LOOK_MS) return;
    tail.grewAt = now;
    void this.#look(feed, tail);
  }

  /** Resolves when no follower has a batch in hand. */
  async idle(): Promise<void> {
    for (const tail of this.#tails.values()) {
      await tail.looking;
      await Promise.all(tail.readers.map(({ running }) => running));
    }
  }

  async close(): Promise<void> {
    const stopped = this.#stopLooking?.();
    this.#stopLooking = undefined;
    await stopped;
    await this.idle();
  }

  #look(feed: Feed<Placed>, tail: Tail): Promise<void> {
    const { database, steadyClock: clock, log } = this.#needs;
    const look = async (): Promise<void> => {
      if (!this.#stopLooking || clock.now() < tail.lookAt) return;
      const last = await feed.lastPlace(database.prisma);
      if (tail.last > 0 && last - tail.last >= BUSY_ITEMS) tail.lookAt = clock.now() + BUSY_LOOK_MS;
      tail.last = last;
      for (const reader of tail.readers) {
        if (reader.place === last || clock.now() < reader.notBefore) continue;
        reader.running ??= this.#catchUp(reader, tail).finally(() => {
          reader.running = undefined;
        });
      }
    };
    tail.looking = Promise.resolve(tail.looking)
      .then(look)
      .catch((err) => log.warn({ err }, 'could not look at a feed'));
    return tail.looking;
  }

  async #catchUp(reader: Reader, tail: Tail): Promise<void> {
    const { steadyClock: clock, log } = this.#needs;
    const { name, restMs = 0 } = reader.follower;
    try {
      while (await this.#takeBatch(reader, tail)) reader.failures = 0;
      reader.notBefore = clock.now() + restMs;
    } catch (err) {
      reader.notBefore = clock.now() + Math.min(LONGEST_RETRY_MS, LOOK_MS * 2 ** reader.failures++);
      if (this.#stopLooking) log.warn({ err, follower: name }, 'a follower failed, and will try again');
    }
  }

  /** False when there is nothing for this node to do. */
  async #takeBatch(reader: Reader, tail: Tail): Promise<boolean> {
    const { database, uptime } = this.#needs;
    const { follower } = reader;
    const { place, node } = await readCursor(database.prisma, follower.name);
    reader.place = place;
    const isAnothers = database.shared && uptime.otherNodes.includes(node ?? '');
    if (isAnothers || place >= tail.last || !this.#stopLooking) return false;

    const items = await follower.feed.after(database.prisma, place, follower.batchSize);
    const last = items.at(-1);
    if (!last) return false;
    const effects = await follower.prepare(items);
    const cursor = { follower: follower.name, place: last.place, node: uptime.node };
    await transact(database.prisma, async (transaction) => {
      if (await moveCursor(transaction, place, cursor)) await effects(transaction);
    });
    return true;
  }
}
