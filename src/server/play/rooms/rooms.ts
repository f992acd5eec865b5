import { RefusedError } from '../../../game/protocol/index.js';
import { repeat } from '../../../platform/clock.js';
import type { Services } from '../../services.js';
import { writeOff } from '../authority/write-off.js';
import type { MatchRow } from '../store/change.js';
import type { Transaction } from '../store/endings.js';
import { Room } from './room.js';

/** Rooms in memory keep their own timers. The sweep is for matches that nobody is connected to. */
const SWEEP_MS = 10_000;
const SWEPT_AT_ONCE = 200;
/** A match that cannot be brought up to date must not keep the sweep from the others. */
const RETRY_MS = 60_000;
const RECHECK_CHANNEL = 'fairgammon_recheck';
const RECHECK_AGAIN_MS = 1000;
/** Keeps a list of match numbers under the 8,000 bytes that NOTIFY carries. */
const ANNOUNCED_AT_ONCE = 600;

/** The rooms in this node's memory. Any node can load any match, and drops it when it is no longer used. */
export class Rooms {
  readonly #services: Services;
  readonly #byId = new Map<string, Room>();
  readonly #byNumber = new Map<number, Room>();
  #stopSweeping: (() => Promise<void>) | undefined;
  #isClosed = false;

  constructor(services: Services) {
    this.#services = services;
    services.metrics.gauge('rooms', 'Matches in memory', () => this.#byId.size);
  }

  async start(): Promise<void> {
    const { commits, database, uptime, clock, log } = this.#services;
    const refreshAll = (): void => this.#byId.forEach((room) => void room.refresh());
    await commits.follow((match) => void this.#byNumber.get(match)?.refresh(), refreshAll);
    await database.listen(
      RECHECK_CHANNEL,
      (matches) => void this.#recheck(matches.split(',').map(Number)),
      () => void this.#recheck([...this.#byNumber.keys()]),
    );
    uptime.on('nodes', refreshAll);
    uptime.on('outage', () => {
      for (const room of this.#byId.values()) room.tellTime();
      // Settles the commits that could not be read back at the time.
      refreshAll();
    });
    const sweep = (): Promise<void> =>
      this.#sweep().catch((err) => log.warn({ err }, 'could not look for overdue matches'));
    this.#stopSweeping = repeat(clock, SWEEP_MS, sweep, 0);
  }

  async get(id: string): Promise<Room> {
    return this.#byId.get(id)?.use() ?? this.#load(await this.#services.store.find(id));
  }

  /** The room of a match whose row is at hand. */
  roomOf(row: MatchRow): Room {
    const room = this.#byId.get(row.id) ?? new Room(this.#services, row);
    this.#byId.set(row.id, room);
    this.#byNumber.set(row.number, room);
    return room.use();
  }

  /**
   * Runs a transaction that takes seats away or erases chat, and gives the numbers of the matches concerned.
   * Their rooms then look again: on this node before it resolves, and on the others when the news arrives.
   */
  async revise(change: (transaction: Transaction) => Promise<readonly number[]>): Promise<void> {
    const { prisma, shared } = this.#services.database;
    const matches = await prisma.$transaction(async (transaction) => {
      const changed = await change(transaction);
      for (let from = 0; shared && from < changed.length; from += ANNOUNCED_AT_ONCE) {
        const payload = changed.slice(from, from + ANNOUNCED_AT_ONCE).join();
        await transaction.$executeRaw`SELECT pg_notify(${RECHECK_CHANNEL}, ${payload})`;
      }
      return changed;
    });
    await this.#recheck(matches);
  }

  isRunning(match: number): boolean {
    const state = this.#byNumber.get(match)?.row.state;
    return state === 'waiting' || state === 'playing';
  }

  /** Resolves once every command that was taken in has been dealt with. */
  async close(): Promise<void> {
    this.#isClosed = true;
    await this.#stopSweeping?.();
    await Promise.all([...this.#byId.values()].map((room) => room.close()));
  }

  /** Drops the rooms that have not been used for a while. */
  evictIdle(now: number): void {
    for (const room of this.#byId.values()) {
      if (room.isIdle(now)) this.#evict(room);
    }
  }

  /** For a match that refuses an abort as `match-damaged`. */
  async writeOff(id: string): Promise<void> {
    const room = await this.get(id);
    await room.close();
    if (room.row.state !== 'ended') await writeOff(this.#services, room.row);
    this.#evict(room);
  }

  async #recheck(matches: readonly number[]): Promise<void> {
    const { clock, log } = this.#services;
    for (const match of matches) {
      if (this.#isClosed) return;
      await this.#byNumber
        .get(match)
        ?.recheck()
        .catch((err) => {
          log.warn({ err, match }, 'could not check the seats and the chat of a match');
          clock.after(RECHECK_AGAIN_MS, () => this.#recheck([match]));
        });
    }
  }

  #evict(room: Room): void {
    room.evict();
    this.#byId.delete(room.row.id);
    this.#byNumber.delete(room.row.number);
  }

  #load(row: MatchRow | null): Room {
    if (!row) throw new RefusedError({ code: 'not-found', message: 'There is no such match.' });
    if (this.#isClosed)
      throw new RefusedError({ code: 'unavailable', message: 'The server is shutting down.' });
    return this.roomOf(row);
  }

  async #sweep(): Promise<void> {
    const { store, clock } = this.#services;
    const now = clock.now();
    this.evictIdle(now);
    for (let isFull = true; isFull; ) {
      const overdue = await store.overdue(now, SWEPT_AT_ONCE);
      for (const deadline of overdue) {
        if (this.#isClosed) return;
        const next = await this.#attend(deadline.match);
        await store.postpone(deadline, Math.max(now + 1, Math.min(next, Number.MAX_SAFE_INTEGER)));
      }
      isFull = overdue.length === SWEPT_AT_ONCE;
    }
  }

  /** Fires what is due in a match, and says when it must be looked at again. */
  async #attend(match: number): Promise<number> {
    const { store, clock, log } = this.#services;
    try {
      return await (this.#byNumber.get(match) ?? this.#load(await store.findByNumber(match))).update();
    } catch (err) {
      log.warn({ err, match }, 'could not bring a match up to date');
      return clock.now() + RETRY_MS;
    }
  }
}
