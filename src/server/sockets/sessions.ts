import type { WebSocket } from 'ws';
import { CLOSE } from '../../protocol/index.js';
import { refusedFrame } from '../rooms/frames.js';
import type { Rooms } from '../rooms/rooms.js';
import type { Services } from '../services.js';
import { Session } from './session.js';

/** A socket that is silent for one period is pinged, and dropped if it is silent for another. */
const HEARTBEAT_MS = 50_000;

/** All the sockets of this node. */
export class Sessions {
  readonly #services: Services;
  readonly #rooms: Rooms;
  readonly #open = new Set<Session>();
  #pinged = new Set<Session>();
  readonly #countByAddress = new Map<string, number>();
  readonly #heartbeat = setInterval(() => this.checkPulse(), HEARTBEAT_MS).unref();

  constructor(services: Services, rooms: Rooms) {
    this.#services = services;
    this.#rooms = rooms;
    services.metrics.gauge('sockets', 'Open sockets', () => this.#open.size);
  }

  accept(socket: WebSocket, matchId: string, address: string): void {
    const limit = this.#services.config.SOCKETS_PER_ADDRESS;
    if ((this.#countByAddress.get(address) ?? 0) >= limit) {
      socket.send(refusedFrame({ code: 'rate-limited', message: `An address may hold ${limit} sockets.` }));
      socket.close(CLOSE.tryLater, 'rate-limited');
      return;
    }
    const session = new Session(this.#services, this.#rooms, socket, matchId);
    this.#open.add(session);
    this.#count(address, 1);
    socket.on('close', () => {
      this.#open.delete(session);
      this.#count(address, -1);
      session.onClosed();
    });
  }

  checkPulse(): void {
    const silent = new Set([...this.#open].filter((session) => !session.wasHeard));
    for (const session of this.#open) session.wasHeard = false;
    for (const session of silent) {
      if (this.#pinged.has(session)) session.cutOff('silent');
      else session.ping();
    }
    this.#pinged = silent;
  }

  /** Tells every client to reconnect, which takes it to another node or to this one's successor. */
  dismissAll(): void {
    clearInterval(this.#heartbeat);
    for (const session of this.#open) session.close(CLOSE.restarting, 'The server is restarting: reconnect.');
  }

  #count(address: string, change: number): void {
    const count = (this.#countByAddress.get(address) ?? 0) + change;
    if (count === 0) this.#countByAddress.delete(address);
    else this.#countByAddress.set(address, count);
  }
}
