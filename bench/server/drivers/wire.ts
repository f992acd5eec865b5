import { Agent, request } from 'node:http';
import WebSocket from 'ws';
import { type BySeat, opponentOf, type Seat } from '../../../src/game/rules/index.js';
import type { Action, Script } from '../scripts.js';

/** Two connected players. */
export interface Room {
  /** Of the match's routes, where it has any. */
  readonly path?: string;
  /** Resolves when the opponent has the action. */
  play(action: Action): Promise<void>;
  /** What else the players do after an action, if anything. */
  follow?(action: Action): Promise<unknown> | undefined;
  /** What both players' real clients send when the match is silent, if anything. */
  ping?(): void;
  /** Checks that the script had its end. */
  finish?(reason?: Script['endReason']): void;
  close(): void;
}

/** Every server is driven over bare sockets, so that no one's client library is measured. */
export type Driver = (port: number, script: Script) => Promise<Room>;

export const agent = new Agent({ keepAlive: true, maxSockets: 64, timeout: 2000 });

/** Sent with every request and socket of this process. */
export const commonHeaders: Record<string, string> = {};

export function call(port: number, path: string, body?: object, token?: string): Promise<Buffer> {
  const headers = {
    ...commonHeaders,
    ...(body && { 'content-type': 'application/json' }),
    ...(token && { authorization: `Bearer ${token}` }),
  };
  return new Promise((resolve, reject) => {
    request({ host: '127.0.0.1', port, path, agent, headers, method: body ? 'POST' : 'GET' }, (response) => {
      const chunks: Buffer[] = [];
      response.on('data', (chunk) => chunks.push(chunk));
      response.on('end', () => {
        const { statusCode = 0 } = response;
        if (statusCode < 300) resolve(Buffer.concat(chunks));
        else reject(new Error(`${path}: ${statusCode} ${chunks}`));
      });
    })
      .on('error', reject)
      .end(body && JSON.stringify(body));
  });
}

// biome-ignore lint/suspicious/noExplicitAny: each server answers in a shape of its own
export async function post(port: number, path: string, body: object): Promise<any> {
  return JSON.parse(String(await call(port, path, body)));
}

export function connect(port: number, path: string): WebSocket {
  return new WebSocket(`ws://127.0.0.1:${port}${path}`, {
    headers: commonHeaders,
    perMessageDeflate: false,
    skipUTF8Validation: true,
  });
}

export function frameWhere(socket: WebSocket, matches: (data: Buffer) => boolean): Promise<void> {
  return new Promise((resolve) => {
    const listener = (data: Buffer): void => {
      if (!matches(data)) return;
      socket.off('message', listener);
      resolve();
    };
    socket.on('message', listener);
  });
}

/** Each action must bring each socket exactly one frame for which `isAction` holds. */
export function roomOn(
  sockets: BySeat<WebSocket>,
  encode: (action: Action, index: number) => string | Buffer,
  isAction: (data: Buffer) => boolean,
): Room {
  const received = { white: 0, black: 0 };
  let sent = 0;
  let waiting: { seat: Seat; resolve(): void } | undefined;
  let isClosed = false;
  for (const seat of ['white', 'black'] as const) {
    sockets[seat].on('message', (data: Buffer) => {
      if (isAction(data) && ++received[seat] === sent && waiting?.seat === seat) waiting.resolve();
    });
    sockets[seat].on('close', (code) => {
      if (!isClosed) throw new Error(`The server closed a socket with code ${code}.`);
    });
  }
  return {
    play: (action) =>
      new Promise((resolve) => {
        waiting = { seat: opponentOf(action.seat), resolve };
        sockets[action.seat].send(encode(action, sent++));
      }),
    close() {
      isClosed = true;
      sockets.white.close(1000);
      sockets.black.close(1000);
    },
  };
}
