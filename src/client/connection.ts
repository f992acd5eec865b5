import { bytesToHex, randomBytes } from '@noble/hashes/utils.js';
import WebSocket from 'isomorphic-ws';
import {
  CLOSE,
  type Command,
  describeIssue,
  type Hello,
  type ServerFrame,
  serverFrameSchema,
  type WireError,
} from '../protocol/index.js';
import { FairgammonError } from './error.js';

/** `replaced`: the seat was opened elsewhere. `closed`: by the caller, or by a refusal that will not pass. */
export type ConnectionStatus = 'connecting' | 'online' | 'offline' | 'replaced' | 'closed';

export interface ConnectionOwner {
  url(attempt: number): URL;
  hello(): Hello;
  onFrame(frame: Exclude<ServerFrame, { type: 'refused' }>): void;
  onStatus(status: ConnectionStatus, cause?: FairgammonError): void;
}

interface Outgoing {
  readonly id: string;
  readonly command: Command;
  resolve(): void;
  reject(error: Error): void;
}

const RETRY_MS = { first: 100, longest: 2000, refusedCommand: 300 };
/** It may be only this node that has lost the database. */
const TRIES_ON_ONE_NODE = 5;
/** A phone that changes network leaves a socket that looks open, so silence is the only sign. */
const SILENCE_MS = { beforePing: 45_000, afterQuestion: 10_000 };

/** A socket that comes back by itself, and sends each command until it is answered, one at a time and in order. */
export class Connection {
  readonly #owner: ConnectionOwner;
  readonly #outbox: Outgoing[] = [];
  #socket: WebSocket | undefined;
  #status: ConnectionStatus = 'connecting';
  #attempts = 0;
  #failures = 0;
  #lastRefusal: WireError | undefined;
  #endedBy: FairgammonError | undefined;
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(owner: ConnectionOwner) {
    this.#owner = owner;
    this.#open();
  }

  /** The command that the server has not answered yet. */
  get inFlight(): Command | undefined {
    return this.#outbox[0]?.command;
  }

  isSending(type: Command['type']): boolean {
    return this.#outbox.some(({ command }) => command.type === type);
  }

  send(command: Command): Promise<void> {
    return new Promise((resolve, reject) => {
      if (this.#endedBy) return reject(this.#endedBy);
      this.#outbox.push({ id: bytesToHex(randomBytes(8)), command, resolve, reject });
      if (this.#outbox.length === 1) this.#sendNext();
    });
  }

  /** Checks the link at once instead of at the next timer. */
  wake(): void {
    if (this.#status === 'offline') this.#open();
    else if (this.#status === 'online' && !this.inFlight) this.#ask({ type: 'ping' });
  }

  close(cause = new FairgammonError({ code: 'closed', message: 'The connection was closed.' })): void {
    if (this.#endedBy) return;
    this.#endedBy = cause;
    this.#hangUp();
    for (const { reject } of this.#outbox.splice(0)) reject(cause);
    this.#setStatus(cause.code === 'replaced' ? 'replaced' : 'closed', cause);
  }

  #setStatus(status: ConnectionStatus, cause?: FairgammonError): void {
    this.#status = status;
    this.#owner.onStatus(status, cause);
  }

  #after(ms: number, action: () => void): void {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(action, ms);
  }

  #open(): void {
    this.#hangUp();
    const socket = new WebSocket(this.#owner.url(this.#attempts++).href.replace(/^http/, 'ws'));
    this.#socket = socket;
    socket.onopen = () => this.#ask(this.#owner.hello());
    socket.onmessage = ({ data }) => this.#receive(String(data));
    socket.onclose = ({ code }) => this.#lost(code);
    // Every error is followed by a close.
    socket.onerror = () => {};
    this.#after(SILENCE_MS.afterQuestion, () => this.#lost());
  }

  #hangUp(): void {
    clearTimeout(this.#timer);
    const socket = this.#socket;
    this.#socket = undefined;
    if (!socket) return;
    socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close();
  }

  #lost(code?: number): void {
    if (code === CLOSE.replaced) {
      this.close(new FairgammonError({ code: 'replaced', message: 'This seat was opened somewhere else.' }));
    } else if (code === CLOSE.finished) {
      this.close(new FairgammonError({ code: 'match-over', message: 'The match is over.' }));
    } else if (code === CLOSE.refused && this.#lastRefusal) {
      this.close(new FairgammonError(this.#lastRefusal));
    } else {
      this.#hangUp();
      // Jitter keeps the clients of a restarted server from all coming back in the same instant.
      const backoff = Math.min(RETRY_MS.longest, RETRY_MS.first * 2 ** this.#failures++);
      this.#after(backoff * (0.5 + Math.random() / 2), () => this.#open());
      this.#setStatus('offline');
    }
  }

  #ask(frame: object): void {
    this.#socket?.send(JSON.stringify(frame));
    this.#after(SILENCE_MS.afterQuestion, () => this.#lost());
  }

  #sendNext(): void {
    if (this.#status !== 'online') return;
    const [next] = this.#outbox;
    if (next) this.#ask({ id: next.id, ...next.command });
    else this.#after(SILENCE_MS.beforePing, () => this.#ask({ type: 'ping' }));
  }

  #receive(text: string): void {
    const frame = this.#parse(text);
    if (!frame) return;
    if (frame.type === 'refused') {
      this.#refused(frame.id, frame.error);
      return;
    }
    this.#owner.onFrame(frame);
    if (this.#endedBy) return;
    if (frame.type === 'welcome') {
      this.#failures = 0;
      this.#status = 'online';
      this.#sendNext();
      this.#setStatus('online');
    } else if (!this.inFlight) {
      this.#sendNext();
    } else if (frame.type === 'update' && frame.ack === this.#outbox[0]?.id) {
      this.#failures = 0;
      this.#outbox.shift()?.resolve();
      this.#sendNext();
    }
  }

  #parse(text: string): ServerFrame | undefined {
    let cause = 'it is not JSON';
    try {
      const { data, error } = serverFrameSchema.safeParse(JSON.parse(text));
      // A kind of frame from a later version is passed over.
      if (data || error.issues[0]?.path.join() === 'type') return data;
      cause = describeIssue(error);
    } catch {}
    this.close(new FairgammonError({ code: 'malformed', message: `The server sent a bad frame: ${cause}.` }));
    return undefined;
  }

  #refused(id: string | undefined, error: WireError): void {
    this.#lastRefusal = error;
    if (id === undefined || id !== this.#outbox[0]?.id) return;
    if (error.code === 'unavailable' && ++this.#failures > TRIES_ON_ONE_NODE) {
      this.#lost();
    } else if (error.retryable) {
      this.#after(RETRY_MS.refusedCommand, () => this.#sendNext());
    } else {
      this.#outbox.shift()?.reject(new FairgammonError(error));
      this.#sendNext();
    }
  }
}
