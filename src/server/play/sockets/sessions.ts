import type { WebSocket } from 'ws';
import { CLOSE } from '../../../game/protocol/index.js';
import { repeat } from '../../../platform/clock.js';
import { perSecond, TokenBucket } from '../../node/token-bucket.js';
import type { PlayServices } from '../context.js';
import type { Rooms } from '../rooms/rooms.js';
import { type Origin, Session } from './session.js';

/** A socket that is silent for one period is pinged, and dropped if it is silent for another. Two fit in the minute that proxies wait. */
const HEARTBEAT_MS = 25_000;
/** An address gets the full rate of commands on one in this many of its sockets, in bursts of a tenth of a second. */
const ADDRESS_SHARE = { sockets: 64, burstSeconds: 0.1 };

/** All the sockets of this node. */
export class Sessions {
  readonly #services: PlayServices;
  readonly #rooms: Rooms;
  readonly #open = new Set<Session>();
  #pinged = new Set<Session>();
  readonly #origins = new Map<string, Origin & { sockets: number }>();
  readonly #stopHeartbeat: () => Promise<void>;

  constructor(services: PlayServices, rooms: Rooms) {
    this.#services = services;
    this.#rooms = rooms;
    services.metrics.gauge('sockets', 'Open sockets', () => this.#open.size);
    this.#stopHeartbeat = repeat(services.clock, HEARTBEAT_MS, () => this.#checkPulse());
  }

  hasRoomFor(address: string): boolean {
    return (this.#origins.get(address)?.sockets ?? 0) < this.#services.config.SOCKETS_PER_ADDRESS;
  }

  accept(socket: WebSocket, matchId: string, address: string): void {
    const origin = this.#origins.get(address) ?? { address, bucket: this.#newBucket(), sockets: 0 };
    const session = new Session(this.#services, this.#rooms, socket, matchId, origin);
    this.#open.add(session);
    this.#origins.set(address, origin);
    origin.sockets++;
    socket.on('close', () => {
      this.#open.delete(session);
      if (--origin.sockets === 0) this.#origins.delete(address);
      session.onClosed();
    });
  }

  #checkPulse(): void {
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
    void this.#stopHeartbeat();
    for (const session of this.#open) session.close(CLOSE.restarting, 'The server is restarting: reconnect.');
  }

  #newBucket(): TokenBucket {
    const { COMMANDS_PER_SECOND, SOCKETS_PER_ADDRESS } = this.#services.config;
    const busySockets = Math.ceil(SOCKETS_PER_ADDRESS / ADDRESS_SHARE.sockets);
    return new TokenBucket(perSecond(COMMANDS_PER_SECOND * busySockets, ADDRESS_SHARE.burstSeconds));
  }
}
