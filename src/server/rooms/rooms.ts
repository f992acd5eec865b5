import { CLOSE, RefusedError } from '../../protocol/index.js';
import type { MatchRow } from '../../store/matches/change.js';
import type { Services } from '../services.js';
import { Room } from './room.js';

const EMPTY_ROOM_MS = 30_000;
/** Long enough to read the verdict and agree on a rematch. */
const FINISHED_ROOM_MS = 30 * 60_000;
/** Rooms in memory keep their own timers. The sweep is for matches that nobody is connected to. */
const SWEEP_MS = 10_000;

/** The rooms in this node's memory. Any node can load any match, and drops it when it is no longer used. */
export class Rooms {
  readonly #services: Services;
  readonly #byId = new Map<string, Room>();
  readonly #byNumber = new Map<number, Room>();
  #sweepTimer: NodeJS.Timeout | undefined;
  #sweeping: Promise<void> | undefined;
  #isClosed = false;

  constructor(services: Services) {
    this.#services = services;
    services.metrics.gauge('rooms', 'Matches in memory', () => this.#byId.size);
  }

  async start(): Promise<void> {
    const { commits, uptime } = this.#services;
    const refreshAll = (): void => this.#byId.forEach((room) => void room.refresh());
    await commits.follow((match) => void this.#byNumber.get(match)?.refresh(), refreshAll);
    uptime.on('nodes', refreshAll);
    uptime.on('outage', () => {
      for (const room of this.#byId.values()) room.tellTime();
      // Settles the commits that could not be read back at the time.
      refreshAll();
    });
    this.#sweepSoon(0);
  }

  async get(id: string): Promise<Room> {
    const room = this.#byId.get(id) ?? (await this.#load(id));
    room.usedAt = Date.now();
    return room;
  }

  /** The room of a match whose row is at hand. */
  roomOf(row: MatchRow): Room {
    const room = this.#byId.get(row.id) ?? new Room(this.#services, row);
    this.#byId.set(row.id, room);
    this.#byNumber.set(row.number, room);
    return room;
  }

  isRunning(match: number): boolean {
    const state = this.#byNumber.get(match)?.row.state;
    return state === 'waiting' || state === 'playing';
  }

  /** Resolves once every command that was taken in has been dealt with. */
  async close(): Promise<void> {
    this.#isClosed = true;
    clearTimeout(this.#sweepTimer);
    await this.#sweeping;
    await Promise.all([...this.#byId.values()].map((room) => room.close()));
  }

  /** Drops the rooms that have not been used for a while. */
  evictIdle(now: number): void {
    for (const room of this.#byId.values()) {
      const { audience, row, usedAt } = room;
      const isFinished = row.state === 'ended' && now - usedAt > FINISHED_ROOM_MS;
      if (!isFinished && (audience.size > 0 || now - usedAt <= EMPTY_ROOM_MS)) continue;
      void room.close();
      for (const peer of audience.keys()) peer.close(CLOSE.finished, 'The match is over.');
      this.#byId.delete(row.id);
      this.#byNumber.delete(row.number);
    }
  }

  async #load(id: string): Promise<Room> {
    const row = await this.#services.store.find(id);
    if (!row) throw new RefusedError({ code: 'not-found', message: 'There is no such match.' });
    if (this.#isClosed)
      throw new RefusedError({ code: 'unavailable', message: 'The server is shutting down.' });
    return this.roomOf(row);
  }

  #sweepSoon(delay: number): void {
    if (this.#isClosed) return;
    this.#sweepTimer = setTimeout(() => {
      this.#sweeping = this.#sweep()
        .catch((err) => this.#services.log.warn({ err }, 'could not look for overdue matches'))
        .finally(() => this.#sweepSoon(SWEEP_MS));
    }, delay);
  }

  async #sweep(): Promise<void> {
    this.evictIdle(Date.now());
    for (const id of await this.#services.store.overdue(Date.now())) {
      if (this.#isClosed) return;
      await (await this.get(id)).refresh();
    }
  }
}
