import { refused } from '../../../game/protocol/index.js';
import { repeat } from '../../../platform/clock.js';
import type { Transaction } from '../../db/transaction.js';
import { afterCommit } from '../../db/transaction.js';
import { writeOff } from '../authority/write-off.js';
import type { PlayServices } from '../context.js';
import { MATCH_JOB, type MatchRow } from '../store/change.js';
import { Room } from './room.js';

const EVICT_MS = 10_000;
/** For a match that cannot be brought up to date. */
const RETRY_MS = 60_000;
const RECHECK_CHANNEL = 'fairgammon_recheck';
const RECHECK_AGAIN_MS = 1000;
/** Keeps a list of match numbers under the 8,000 bytes that NOTIFY carries. */
const ANNOUNCED_AT_ONCE = 600;

/** The rooms in this node's memory. Any node can load any match, and drops it when it is no longer used. */
export class Rooms {
  readonly #services: PlayServices;
  readonly #byId = new Map<string, Room>();
  readonly #byNumber = new Map<number, Room>();
  #stopEvicting: (() => Promise<void>) | undefined;
  #isClosed = false;

  constructor(services: PlayServices) {
    this.#services = services;
    services.metrics.gauge('rooms', 'Matches in memory', () => this.#byId.size);
  }

  async start(): Promise<void> {
    const { commits, database, uptime, clock, jobs } = this.#services;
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
    // A room in memory keeps its own timer. The job is for a match that nobody is connected to.
    jobs.define(MATCH_JOB, { run: (match) => this.#attend(Number(match)) });
    this.#stopEvicting = repeat(clock, EVICT_MS, () => this.evictIdle(clock.now()));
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

  /** For a transaction that takes seats away or erases chat: these rooms look again once it commits, on every node. */
  async recheckAfter(transaction: Transaction, matches: readonly number[]): Promise<void> {
    for (let from = 0; this.#services.database.shared && from < matches.length; from += ANNOUNCED_AT_ONCE) {
      const payload = matches.slice(from, from + ANNOUNCED_AT_ONCE).join();
      await transaction.$executeRaw`SELECT pg_notify(${RECHECK_CHANNEL}, ${payload})`;
    }
    afterCommit(transaction, () => this.#recheck(matches));
  }

  isRunning(match: number): boolean {
    const state = this.#byNumber.get(match)?.row.state;
    return state === 'waiting' || state === 'playing';
  }

  /** Resolves once every command that was taken in has been dealt with. */
  async close(): Promise<void> {
    this.#isClosed = true;
    await this.#stopEvicting?.();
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
    if (!row) throw refused('not-found', 'There is no such match.');
    if (this.#isClosed) throw refused('unavailable', 'The server is shutting down.');
    return this.roomOf(row);
  }

  /** Fires what is due in a match, and says when it must be looked at again. */
  async #attend(match: number): Promise<number | undefined> {
    const { store, clock, log } = this.#services;
    try {
      const next = await (this.#byNumber.get(match) ?? this.#load(await store.findByNumber(match))).update();
      return Number.isFinite(next) ? next : undefined;
    } catch (err) {
      log.warn({ err, match }, 'could not bring a match up to date');
      return clock.now() + RETRY_MS;
    }
  }
}
