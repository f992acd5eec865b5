// The one who makes the load, in a process of its own, so that its work does not delay the measuring.
import { once } from 'node:events';
import { Agent, request as httpRequest } from 'node:http';
import { constants, setPriority } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import type WebSocket from 'ws';
import { coalesced } from '../../src/platform/coalesced.js';
import { fairgammon } from '../server/drivers/fairgammon.js';
import { agent, commonHeaders, connect, frameWhere } from '../server/drivers/wire.js';
import { Play } from '../server/load.js';
import { makeScript } from '../server/scripts.js';

export interface Request {
  readonly method?: string;
  readonly path: string;
  readonly headers?: Record<string, string>;
  readonly body?: string | undefined;
}

export interface Tally {
  answered: number;
  /** By the code of the refusal. */
  refused: Record<string, number>;
  slowestMs: number;
}

const CONNECTIONS = 64;
/** `REQUESTS_PER_MINUTE`, which also bounds the load on routes that have no limit. */
const MOST_REQUESTS = 30_000;
/** A round goes on for up to this long until it has had an answer. */
const PATIENCE_MS = 30_000;
const port = Number(process.argv[2]);
// A real visitor asks from another machine, and takes none of the server's processor.
setPriority(constants.priority.PRIORITY_LOW);
// The people in a hall do not wait for each other's connections.
agent.maxSockets = Number.POSITIVE_INFINITY;
const script = await makeScript(1, 1);

/** One round's load, from one address. */
class Round {
  readonly tally: Tally = { answered: 0, refused: {}, slowestMs: 0 };
  readonly #agent = new Agent({ keepAlive: true });
  readonly #sockets = new Set<WebSocket>();
  readonly #ms: number;
  #isOver = false;

  constructor(ms: number) {
    this.#ms = ms;
  }

  nothing(): Promise<void> {
    return sleep(this.#ms);
  }

  /** Each connection asks again as soon as it has its answer, until a limit refuses it. */
  flood(requests: Request[]): Promise<void> {
    return this.#repeat(async (count) => (await this.#send(requests[count % requests.length])) !== 429);
  }

  async atOnce(request: Request, count: number): Promise<void> {
    await Promise.all([sleep(this.#ms), ...Array.from({ length: count }, () => this.#send(request))]);
  }

  reconnect(path: string, hello: object): Promise<void> {
    return this.#repeat(async () => {
      (await this.#timed(this.#open(path, hello))).terminate();
      return true;
    });
  }

  /** As the tournament's page does, each reads the view and its own place whenever it hears news. */
  async watch(topic: string, pages: Request[][], act: Request): Promise<void> {
    const opened = pages.map(async (reads) => {
      const socket = await this.#open('/api/v1/news', { watch: [{ topic }] });
      for (const request of reads) {
        const read = coalesced(() => this.#send(request));
        socket.on('message', read);
        read();
      }
    });
    await Promise.all([...opened, this.#every(500, () => this.#send(act))]);
  }

  async chat(path: string, tokens: string[], spectators: number): Promise<void> {
    const players = await Promise.all(tokens.map((token) => this.#open(path, { type: 'hello', token })));
    const seated = Array.from({ length: spectators }, () => this.#timed(this.#open(path, { type: 'hello' })));
    const talk = this.#every(20, (line) =>
      players[line % 2].send(
        JSON.stringify({ type: 'chat', id: String(line), text: 'Well played! '.repeat(8).trim() }),
      ),
    );
    await Promise.all([...seated, talk]);
  }

  /** Each is created, joined and played up to its first move. */
  async newMatches(count: number): Promise<void> {
    const begin = async (): Promise<void> => {
      const play = new Play(await fairgammon(port, script), script);
      await play.runTo(script.actions.findIndex(({ type }) => type === 'play'));
      play.room.close();
    };
    await Promise.all(Array.from({ length: count }, () => this.#timed(begin())));
  }

  end(): void {
    this.#isOver = true;
    this.#agent.destroy();
    for (const socket of this.#sockets) socket.terminate();
  }

  async #repeat(ask: (count: number) => Promise<boolean>): Promise<void> {
    let count = 0;
    const keepAsking = async (): Promise<void> => {
      while (!this.#isOver && count < MOST_REQUESTS && (await ask(count++)));
    };
    for (let connection = 0; connection < CONNECTIONS; connection++) void keepAsking();
    await sleep(this.#ms);
    for (let waited = 0; this.tally.answered === 0 && waited < PATIENCE_MS; waited += 50) await sleep(50);
  }

  async #every(ms: number, act: (count: number) => unknown): Promise<void> {
    for (let count = 0; count * ms < this.#ms; count++) {
      act(count);
      await sleep(ms);
    }
  }

  async #open(path: string, hello: object): Promise<WebSocket> {
    const socket = connect(port, path).on('error', () => {});
    this.#sockets.add(socket);
    // One that the end of the round has cut off simply never opens.
    await new Promise((resolve) => socket.on('open', resolve));
    socket.send(JSON.stringify(hello));
    await frameWhere(socket, () => true);
    return socket;
  }

  async #timed<Result>(work: Promise<Result>): Promise<Result> {
    const begunAt = performance.now();
    const result = await work;
    this.#count(begunAt);
    return result;
  }

  #count(begunAt: number, refusal?: string): void {
    const { tally } = this;
    if (refusal) tally.refused[refusal] = (tally.refused[refusal] ?? 0) + 1;
    else tally.answered++;
    tally.slowestMs = Math.max(tally.slowestMs, performance.now() - begunAt);
  }

  async #send({ method, path, headers, body }: Request): Promise<number | undefined> {
    if (this.#isOver) return undefined;
    const begunAt = performance.now();
    const all = { ...commonHeaders, ...headers, ...(body && { 'content-type': 'application/json' }) };
    try {
      const options = { host: '127.0.0.1', port, method, path, headers: all, agent: this.#agent };
      const [response] = await once(
        httpRequest(options)
          .on('error', () => {})
          .end(body),
        'response',
      );
      const isRefused = response.statusCode >= 400;
      // A download may outlast the round, so it counts from its first byte.
      if (!isRefused) this.#count(begunAt);
      let text = '';
      for await (const chunk of response) if (isRefused) text += chunk;
      if (isRefused) this.#count(begunAt, JSON.parse(text).error.code);
      return response.statusCode;
    } catch (error) {
      if (!this.#isOver) this.#count(begunAt, String(error));
      return undefined;
    }
  }
}

type Loads = Omit<Round, 'tally' | 'end'>;

/** The name of a method of `Round`, and its arguments. */
export type Load = { [Name in keyof Loads]: [Name, ...Parameters<Loads[Name]>] }[keyof Loads];

interface Order {
  readonly load: Load;
  readonly address: string;
  readonly ms: number;
}

async function play({ load: [name, ...args], address, ms }: Order): Promise<Tally> {
  commonHeaders['x-forwarded-for'] = address;
  const round = new Round(ms);
  const patience = setTimeout(
    () => {
      throw new Error(`The load "${name}" has not ended.`);
    },
    ms + 10 * PATIENCE_MS,
  );
  await Reflect.apply(round[name], round, args);
  clearTimeout(patience);
  round.end();
  return round.tally;
}

// An order is carried out when an empty message follows it.
let order: Order;
process.on('message', async (message: Order | object) => {
  if ('load' in message) order = message;
  process.send?.('load' in message ? 'ready' : await play(order));
});
process.on('disconnect', () => process.exit());
process.send?.('ready');
