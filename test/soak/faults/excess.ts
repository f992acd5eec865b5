// One address after another goes past a limit of count or rate, with the heaviest input that each request may carry.
import { once } from 'node:events';
import { connect, type Socket } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import pLimit from 'p-limit';
import { WebSocket } from 'ws';
import { PROGRESS_LIMITS } from '../../../src/api/progress.js';
import { CLOSE } from '../../../src/game/protocol/index.js';
import { MOST_WATCHES } from '../../../src/game/protocol/limits.js';
import { readConfig } from '../../../src/server/config.js';
import { MOST_PIPELINED } from '../../../src/server/http/pipelining.js';
import { ADMIN_TOKEN, PASSWORD, signUp, Visitor } from '../../integration/accounts/support.js';
import { metric } from '../../support/processes.js';
import type { Figures, Scenario } from './stage.js';

const HEAP_MB = 512;
const REFUSAL_SECONDS = 10;
/** An excess goes on for this long after its first refusal, since a server can refuse and still run out of memory. */
const LINGER_MS = 4000;
const FRAMES_EACH = 6;
const MATCH = { name: 'Ann', variant: 'backgammon', length: 1 };

/** Of all JSON, empty objects take the most memory for their bytes. */
const heavy = (field: string, bytes: number) => `{"${field}":[${'{},'.repeat(bytes / 3 - 10)}{}]}`;

/** All that one address does in one excess. */
class Rogue {
  readonly refused: Promise<void>;
  readonly #url: string;
  readonly #address: string;
  readonly #ends: (() => void)[] = [];
  #onRefusal!: () => void;

  constructor(url: string) {
    this.#url = url;
    this.#address = new Visitor(url).address;
    this.refused = new Promise((resolve) => (this.#onRefusal = resolve));
  }

  /** Each connection sends all of its requests without waiting for an answer. */
  ask(route: string, { connections = 1, each = 1, body = '', headers = {} }): void {
    const all = {
      host: '127.0.0.1',
      'x-forwarded-for': this.#address,
      ...(body && { 'content-type': 'application/json', 'content-length': body.length }),
      ...headers,
    };
    const lines = Object.entries(all).map(([name, value]) => `${name}: ${value}\r\n`);
    const bytes = Buffer.from(`${route} HTTP/1.1\r\n${lines.join('')}\r\n${body}`.repeat(each));
    for (let count = 0; count < connections; count++) this.#connect().write(bytes);
  }

  /** Opens all the sockets that an address may, each with the frames that `frameAt` gives, and then one more. */
  async open(path: string, frameAt: (count: number) => string): Promise<void> {
    const openOne = async () => {
      const headers = { 'x-forwarded-for': this.#address };
      const socket = new WebSocket(this.#url.replace('http', 'ws') + path, { headers });
      this.#ends.push(() => socket.terminate());
      await once(
        socket.on('error', () => {}),
        'open',
      );
      for (let count = 0; count < FRAMES_EACH; count++) socket.send(frameAt(count));
      return socket;
    };
    const inLine = pLimit(50);
    await Promise.all(Array.from({ length: readConfig({}).SOCKETS_PER_ADDRESS }, () => inLine(openOne)));
    void openOne().then((socket) =>
      socket.on('close', (code) => code === CLOSE.tryLater && this.#onRefusal()),
    );
  }

  leave(): void {
    for (const end of this.#ends) end();
  }

  #connect(): Socket {
    const socket = connect(Number(new URL(this.#url).port), '127.0.0.1').on('error', () => {});
    this.#ends.push(() => socket.destroy());
    socket.on('close', () => socket.bytesRead === 0 && this.#onRefusal());
    return socket.on('data', (bytes) => /HTTP\/1.1 429/.test(bytes.toString('latin1')) && this.#onRefusal());
  }
}

async function excessesOn(url: string): Promise<Record<string, (rogue: Rogue) => unknown>> {
  const member = await signUp(url, 'Member');
  const { cookie } = member;
  const { id } = await member.ask('POST /matches', { ...MATCH, listed: true });
  const post = (path: string, connections: number, body: string, headers = {}) => {
    return (rogue: Rogue) => rogue.ask(`POST /api/v1${path}`, { connections, body, headers });
  };
  const watches = (count: number) =>
    Array.from({ length: MOST_WATCHES }, (_, n) => ({ topic: 'queue', token: `${count}-${n}`.padEnd(32) }));
  const watchFrames = [0, 1].map((count) => JSON.stringify({ watch: watches(count) }));
  const heavyFrame = heavy('steps', 16_000).replace('{', '{"id":"x","type":"play",');

  // Each goes just past its limit, which keeps the run to about a thousand connections at a time.
  return {
    requests: (rogue) => rogue.ask('GET /api/v1/lobby', { connections: 400, each: MOST_PIPELINED }),
    pipelined: (rogue) => rogue.ask('GET /', { connections: 50, each: 100 }),
    bodies: (rogue) =>
      rogue.ask('POST /api/v1/matches/0/join', {
        connections: 400,
        each: MOST_PIPELINED,
        body: heavy('name', 16_000),
      }),
    lists: post('/tournaments/0123456789abcdef/names', 360, heavy('names', 390_000)),
    clubs: post('/clubs', 820, heavy('name', 170_000), { cookie }),
    progress: post('/me/progress', 130, heavy('entries', PROGRESS_LIMITS.entryBytes), { cookie }),
    matches: post('/matches', 600, JSON.stringify(MATCH)),
    signUps: post('/members', 320, JSON.stringify({ name: 'Member', password: PASSWORD })),
    passwords: (rogue) =>
      rogue.ask('POST /api/v1/session', {
        connections: 300,
        each: MOST_PIPELINED,
        body: JSON.stringify({ name: 'Member', password: PASSWORD }),
      }),
    adminTokens: (rogue) =>
      rogue.ask('GET /api/v1/admin/overview', {
        connections: 30,
        headers: { authorization: 'Bearer wrong' },
      }),
    matchSockets: (rogue) =>
      rogue.open(`/api/v1/matches/${id}/socket`, (count) => (count ? heavyFrame : '{"type":"hello"}')),
    newsSockets: (rogue) => rogue.open('/api/v1/news', (count) => watchFrames[count % 2]),
  };
}

/** Honest matches go on meanwhile, so each address has only its share of the time, and its requests pile up. */
export const excessUnderSmallHeap: Scenario = async (stage) => {
  const server = await stage.server({
    NODE_OPTIONS: `--max-old-space-size=${HEAP_MB}`,
    TRUST_PROXY: 'loopback',
    ADMIN_TOKENS: `ada:${ADMIN_TOKEN}`,
  });
  const crowd = await stage.crowd(2, 300);
  const figures: Figures = {};
  for (const [name, begin] of Object.entries(await excessesOn(server.url))) {
    const rogue = new Rogue(server.url);
    await begin(rogue);
    const begunAt = performance.now();
    const isRefused = await Promise.race([
      rogue.refused.then(() => true),
      sleep(REFUSAL_SECONDS * 1000, false),
    ]);
    figures[`${name}Seconds`] = (performance.now() - begunAt) / 1000;
    stage.require(isRefused, `${name}: no refusal within ${REFUSAL_SECONDS} s`);
    await sleep(LINGER_MS);
    figures[`${name}HeapMb`] = (await metric(server.url, 'nodejs_heap_size_used_bytes')) / 2 ** 20;
    rogue.leave();
  }
  return { ...figures, ...(await crowd.finish()) };
};
