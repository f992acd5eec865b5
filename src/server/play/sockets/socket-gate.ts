import type { RawData, WebSocket } from 'ws';
import { CLOSE } from '../../../game/protocol/index.js';
import type { PlayServices } from '../context.js';
import { refusedFrame } from '../rooms/frames.js';
import { parseClientFrame } from './client-frame.js';

/** A player says hello at once, so it is the socket that has waited longest that gives way. */
const MOST_WAITING = 256;

function turnAway(socket: WebSocket): void {
  socket.send(
    refusedFrame({ code: 'rate-limited', message: 'This address has too many sockets or requests.' }),
  );
  socket.close(CLOSE.tryLater, 'rate-limited');
}

/** Holds the sockets of an address that is over its limits, until their hello shows which of them are players'. */
export class SocketGate {
  readonly #services: PlayServices;
  readonly #waiting = new Map<string, Set<WebSocket>>();

  constructor(services: PlayServices) {
    this.#services = services;
  }

  /** Calls `accept` if the token in the hello passes, and then gives the socket's new listeners all that it has sent. */
  hold(
    socket: WebSocket,
    address: string,
    passes: (token: string | undefined) => Promise<boolean>,
    accept: () => void,
  ): void {
    const { clock, config } = this.#services;
    const waiting = this.#waiting.get(address) ?? new Set();
    this.#waiting.set(address, waiting.add(socket));
    if (waiting.size > MOST_WAITING) {
      const [oldest = socket] = waiting;
      waiting.delete(oldest);
      oldest.terminate();
    }
    const cancelTimer = clock.after(config.HELLO_SECONDS * 1000, () => turnAway(socket));
    const release = (): void => {
      cancelTimer();
      if (waiting.delete(socket) && waiting.size === 0) this.#waiting.delete(address);
    };
    socket.once('close', release);

    const frames: [RawData, boolean][] = [];
    const judge = async (data: RawData): Promise<void> => {
      const hello = parseClientFrame(data.toString());
      const isPlayer = hello.type === 'hello' && (await passes(hello.token).catch(() => false));
      socket.off('message', keep).resume();
      if (socket.readyState !== socket.OPEN) return;
      if (!isPlayer) return turnAway(socket);
      release();
      accept();
      for (const frame of frames) socket.emit('message', ...frame);
    };
    const keep = (data: RawData, isBinary: boolean): void => {
      if (frames.push([data, isBinary]) > 1) return;
      socket.pause();
      void judge(data);
    };
    socket.on('message', keep);
  }
}
