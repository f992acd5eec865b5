import WebSocket from 'isomorphic-ws';
import { deviceTime } from './device-time.js';

export interface SocketCallbacks {
  onOpen(): Promise<void>;
  onText(text: string): Promise<void>;
  /** Without a code, the link went silent. */
  onLost(code?: number): void;
  /** Whether a silence could cost the player time now. */
  isUrgent(): boolean;
}

/** A phone that changes network leaves a socket that looks open, so silence is the only sign. */
const SILENCE_MS = { greeting: 10_000, urgent: 5000, idle: 45_000, afterPing: 4000 };

/** One socket at a time, watched for silence. The callbacks run one at a time, and never for an old socket. */
export class WatchedSocket {
  readonly #callbacks: SocketCallbacks;
  #socket: WebSocket | undefined;
  #inbox: Promise<void> = Promise.resolve();
  #unread = 0;
  #isPinged = false;
  #pingedAt: number[] = [];
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(callbacks: SocketCallbacks) {
    this.#callbacks = callbacks;
  }

  open(url: URL): void {
    this.close();
    const socket = new WebSocket(url.href.replace(/^http/, 'ws'));
    this.#socket = socket;
    const tell = (news: () => void | Promise<void>): void => {
      const told = this.#inbox.then(() => (this.#socket === socket ? news() : undefined));
      // A listener's exception is the program's to see, and must not stop the frames behind it.
      this.#inbox = told.catch((error) => void Promise.reject(error));
    };
    socket.onopen = () => tell(() => this.#callbacks.onOpen());
    socket.onclose = ({ code }) => tell(() => this.#callbacks.onLost(code));
    socket.onmessage = ({ data }) => {
      clearTimeout(this.#timer);
      [this.#unread, this.#isPinged] = [this.#unread + 1, false];
      tell(() => this.#callbacks.onText(String(data)));
      tell(() => {
        if (--this.#unread === 0)
          this.#after(this.#callbacks.isUrgent() ? SILENCE_MS.urgent : SILENCE_MS.idle, () => this.ping());
      });
    };
    // Every error is followed by a close.
    socket.onerror = () => {};
    this.#after(SILENCE_MS.greeting, () => this.#giveUp());
  }

  send(frame: object): void {
    this.#socket?.send(JSON.stringify(frame));
  }

  ping(): void {
    if (this.#isPinged) return;
    this.#isPinged = true;
    this.#pingedAt.push(deviceTime());
    this.send({ type: 'ping' });
    this.#after(SILENCE_MS.afterPing, () => this.#giveUp());
  }

  /** When the oldest unanswered ping was sent. It counts as answered from now on. */
  takePing(): number | undefined {
    return this.#pingedAt.shift();
  }

  close(): void {
    clearTimeout(this.#timer);
    const socket = this.#socket;
    [this.#socket, this.#unread, this.#isPinged, this.#pingedAt] = [undefined, 0, false, []];
    if (!socket) return;
    socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close();
  }

  #giveUp(): void {
    // Node would wait half a minute for a goodbye. A browser has no such method.
    this.#socket?.terminate?.();
    this.#callbacks.onLost();
  }

  #after(ms: number, action: () => void): void {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(action, ms);
  }
}
