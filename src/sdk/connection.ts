import {
  CLOSE,
  type Command,
  describeIssue,
  type Hello,
  type ServerFrame,
  serverFrameSchema,
  type WireError,
} from '../game/protocol/index.js';
import { deviceTime } from './device-time.js';
import { FairgammonError } from './error.js';
import type { PendingCommand } from './pending-command.js';
import { WatchedSocket } from './watched-socket.js';

/** `replaced`: the seat was opened elsewhere. `closed`: by the caller, or by a refusal that will not pass. */
export type ConnectionStatus = 'connecting' | 'online' | 'offline' | 'replaced' | 'closed';

export interface ConnectionCallbacks {
  url(attempt: number): URL;
  hello(): Promise<Hello>;
  /** False once another tab of this device has come for the seat. Asked last thing before each sending. */
  maySend(): Promise<boolean>;
  isUrgent(): boolean;
  /** `askedAt` is the device's time when it sent what the frame answers. */
  onFrame(frame: Exclude<ServerFrame, { type: 'refused' }>, askedAt: number | undefined): Promise<void>;
  onStatus(status: ConnectionStatus, cause?: FairgammonError): void;
}

interface Outgoing {
  readonly command: PendingCommand;
  /** That of its latest frame. */
  id?: string;
  firstSentAt?: number;
  resolve(): void;
  reject(error: unknown): void;
}

const RETRY_MS = { first: 100, longest: 2000, refusedCommand: 300 };
/** It may be only this node that has lost the database. */
const TRIES_ON_ONE_NODE = 5;
const ANSWER_MS = 10_000;
/** Long enough for the other tab to arrive, upon which the server closes this socket. */
const YIELD_MS = 2000;

/** Undefined for a kind of frame from a later version. */
function parseFrame(text: string): ServerFrame | FairgammonError | undefined {
  let cause = 'it is not JSON';
  try {
    const { data, error } = serverFrameSchema.safeParse(JSON.parse(text));
    if (data || error.issues[0]?.path.join() === 'type') return data;
    cause = describeIssue(error);
  } catch {}
  return new FairgammonError({ code: 'malformed', message: `The server sent a bad frame: ${cause}.` });
}

/** A socket that comes back by itself, and sends each command until it is answered, one at a time and in order. */
export class Connection {
  readonly #callbacks: ConnectionCallbacks;
  readonly #socket: WatchedSocket;
  readonly #outbox: Outgoing[] = [];
  #status: ConnectionStatus = 'connecting';
  #attempts = 0;
  #failures = 0;
  #helloAt: number | undefined;
  #isPreparing = false;
  #lastRefusal: WireError | undefined;
  #endedBy: FairgammonError | undefined;
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(callbacks: ConnectionCallbacks) {
    this.#callbacks = callbacks;
    this.#socket = new WatchedSocket({
      onOpen: () => this.#sayHello(),
      onText: (text) => this.#receive(text),
      onLost: (code) => this.#lost(code),
      isUrgent: () => callbacks.isUrgent(),
    });
    this.#open();
  }

  isSending(type: Command['type']): boolean {
    return this.#outbox.some(({ command }) => command.type === type);
  }

  send(command: PendingCommand): Promise<void> {
    return new Promise((resolve, reject) => {
      if (this.#endedBy) return reject(this.#endedBy);
      this.#outbox.push({ command, resolve, reject });
      if (this.#outbox.length === 1) void this.#sendNext();
    });
  }

  /** Checks the link at once instead of at the next timer. */
  wake(): void {
    if (this.#status === 'offline') this.#open();
    else if (this.#status === 'online') this.#socket.ping();
  }

  close(cause = new FairgammonError({ code: 'closed', message: 'The connection was closed.' })): void {
    if (this.#endedBy) return;
    this.#endedBy = cause;
    clearTimeout(this.#timer);
    this.#socket.close();
    for (const { reject } of this.#outbox.splice(0)) reject(cause);
    this.#setStatus(cause.code === 'replaced' ? 'replaced' : 'closed', cause);
  }

  #setStatus(status: ConnectionStatus, cause?: FairgammonError): void {
    this.#status = status;
    this.#callbacks.onStatus(status, cause);
  }

  #after(ms: number, action: () => void): void {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(action, ms);
  }

  #open(): void {
    clearTimeout(this.#timer);
    this.#socket.open(this.#callbacks.url(this.#attempts++));
  }

  async #sayHello(): Promise<void> {
    const attempt = this.#attempts;
    const hello = await this.#callbacks.hello();
    if (attempt !== this.#attempts) return;
    this.#helloAt = deviceTime();
    this.#socket.send(hello);
  }

  #lost(code?: number): void {
    if (code === CLOSE.replaced) {
      this.close(new FairgammonError({ code: 'replaced', message: 'This seat was opened somewhere else.' }));
    } else if (code === CLOSE.finished) {
      this.close(new FairgammonError({ code: 'match-over', message: 'The match is over.' }));
    } else if (code === CLOSE.refused && this.#lastRefusal) {
      this.close(new FairgammonError(this.#lastRefusal));
    } else {
      this.#socket.close();
      // Jitter keeps the clients of a restarted server from all coming back in the same instant.
      const backoff = Math.min(RETRY_MS.longest, RETRY_MS.first * 2 ** this.#failures++);
      this.#after(backoff * (0.5 + Math.random() / 2), () => this.#open());
      this.#setStatus('offline');
    }
  }

  async #sendNext(): Promise<void> {
    const [next] = this.#outbox;
    if (this.#status !== 'online' || this.#isPreparing) return;
    clearTimeout(this.#timer);
    if (!next) return;
    const attempt = this.#attempts;
    this.#isPreparing = true;
    const frame = await next.command.frame(attempt).catch(next.reject);
    const maySend = frame && (await this.#callbacks.maySend());
    this.#isPreparing = false;
    if (!frame && this.#outbox[0] === next) this.#outbox.shift()?.resolve();
    // A new socket may have brought news that the command must see first.
    if (!frame || this.#outbox[0] !== next || attempt !== this.#attempts) return this.#sendNext();
    if (this.#status !== 'online') return;
    if (!maySend) return this.#after(YIELD_MS, () => this.#lost());
    next.id = frame.id;
    next.firstSentAt ??= deviceTime();
    this.#socket.send(frame);
    this.#after(ANSWER_MS / 2, () => this.#pressFor(next));
  }

  /** A dead link is given up within this second half of the wait, even if the device slept through the first. */
  #pressFor({ command }: Outgoing): void {
    this.#socket.ping();
    this.#after(ANSWER_MS / 2, () => {
      command.onDelayed?.();
      this.#lost();
    });
  }

  #askedAt(frame: ServerFrame, answered: Outgoing | undefined): number | undefined {
    if (frame.type === 'welcome') return this.#helloAt;
    return frame.type === 'time' ? this.#socket.takePing() : answered?.firstSentAt;
  }

  async #receive(text: string): Promise<void> {
    const frame = parseFrame(text);
    if (!frame) return;
    if (frame instanceof FairgammonError) return this.close(frame);
    if (frame.type === 'refused') return this.#refused(frame.id, frame.error);
    const attempt = this.#attempts;
    const [sent] = this.#outbox;
    const answered =
      frame.type === 'update' && frame.ack !== undefined && frame.ack === sent?.id ? sent : undefined;
    await this.#callbacks.onFrame(frame, this.#askedAt(frame, answered));
    if (!this.#endedBy) answered?.command.onAcknowledged?.();
    if (this.#endedBy) return;
    if (frame.type === 'welcome' && attempt === this.#attempts) {
      this.#failures = 0;
      this.#status = 'online';
      void this.#sendNext();
      this.#setStatus('online');
    } else if (answered && answered === this.#outbox[0]) {
      this.#failures = 0;
      this.#outbox.shift()?.resolve();
      void this.#sendNext();
    }
  }

  #refused(id: string | undefined, error: WireError): void {
    this.#lastRefusal = error;
    const [sent] = this.#outbox;
    if (id === undefined || id !== sent?.id) return;
    if (error.retryable) sent.command.onDelayed?.();
    if (error.code === 'unavailable' && ++this.#failures > TRIES_ON_ONE_NODE) {
      this.#lost();
    } else if (error.retryable) {
      this.#after(RETRY_MS.refusedCommand, () => this.#sendNext());
    } else {
      const told = sent.command.onRefused(error);
      if (told) this.#outbox.shift()?.reject(new FairgammonError(told));
      void this.#sendNext();
    }
  }
}
