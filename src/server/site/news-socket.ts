import type { FastifyRequest } from 'fastify';
import type { RawData, WebSocket } from 'ws';
import { type NewsFrame, type Watch, watchFrameSchema } from '../../api/news.js';
import { CLOSE, RefusedError } from '../../game/protocol/index.js';
import { repeat } from '../../platform/clock.js';
import { coalesced } from '../../platform/coalesced.js';
import { addressOf } from '../http/context.js';
import type { TopicKind, Watcher } from '../node/news.js';
import { perSecond, TokenBucket } from '../node/token-bucket.js';
import type { Services } from '../services.js';

export const TICK_MS = 5000;
/** A page hears from the server this often, and is dropped if it has not answered the ping before. */
const BEAT_MS = 20_000;
const FRAMES = { perSecond: 5, burstSeconds: 10 };
/** Each costs queries at every tick, and a player is in few places at once. */
const MOST_ATTENDED = 5;
const MOST_UNREAD_BYTES = 64 * 1024;

interface Subscription {
  readonly watcher: Watcher;
  readonly name: string;
  readonly kind: TopicKind;
  readonly stop: () => void;
}

/** One page's news. A browser answers pings in a hidden tab too, where it would slow the page's own timers. */
export class NewsSocket {
  readonly #services: Services;
  readonly #socket: WebSocket;
  readonly #request: FastifyRequest;
  readonly #address: string;
  readonly #bucket = new TokenBucket(perSecond(FRAMES.perSecond, FRAMES.burstSeconds));
  /** By the JSON of their watches. */
  readonly #subscriptions = new Map<string, Subscription>();
  readonly #stopTimers: (() => Promise<void>)[];
  readonly #read = coalesced(() => this.#readLatest().catch(() => this.#tryLater('Please reconnect.')));
  /** Each frame replaces those before it, so only the latest waits. */
  #unread: RawData | undefined;
  #hasAnswered = true;

  constructor(services: Services, socket: WebSocket, request: FastifyRequest) {
    this.#services = services;
    this.#socket = socket;
    this.#request = request;
    this.#address = addressOf(request);
    this.#stopTimers = [
      repeat(services.steadyClock, TICK_MS, () => this.#tick()),
      repeat(services.steadyClock, BEAT_MS, () => this.#beat()),
    ];
    socket.on('message', (data) => this.#receive(data));
    socket.on('close', () => void this.#stop());
    socket.on('pong', () => {
      this.#hasAnswered = true;
    });
  }

  /** Resolves once nothing more is being done for the page. */
  dismiss(): Promise<unknown> {
    this.#socket.close(CLOSE.restarting, 'The server is restarting: reconnect.');
    return this.#stop();
  }

  get #isOpen(): boolean {
    return this.#socket.readyState === this.#socket.OPEN;
  }

  #stop(): Promise<unknown> {
    return Promise.all([this.#watch([]), ...this.#stopTimers.map((stop) => stop())]);
  }

  /** Tells each module that the page is still there. */
  async #tick(): Promise<void> {
    const attended = [...this.#subscriptions.values()].filter(({ kind }) => kind.attend);
    for (const { name, kind, watcher } of attended.slice(0, MOST_ATTENDED)) {
      // Each kind has its own line, since a search lapses sooner than a hall's check-ins are all made.
      await this.#inTurn(`attending ${name}`, async () => kind.attend?.(watcher)).catch((err) => {
        // The page learns of a refusal when it next reads the subject.
        if (!(err instanceof RefusedError))
          this.#services.log.debug({ err }, 'could not note who is present');
      });
    }
  }

  #beat(): void {
    if (this.#hasAnswered) this.#socket.ping();
    else this.#socket.terminate();
    this.#hasAnswered = false;
    this.#send([]);
  }

  #receive(frame: RawData): void {
    this.#unread = frame;
    if (this.#bucket.take(this.#services.steadyClock.now())) this.#read();
    else this.#tryLater('Slow down.');
  }

  #tryLater(reason: string): void {
    this.#socket.close(CLOSE.tryLater, reason);
  }

  async #readLatest(): Promise<void> {
    const watches = await this.#inTurn('watching', async () => this.#takeWatches());
    if (watches) await this.#watch(watches);
  }

  #takeWatches(): Watch[] | undefined {
    const frame = this.#unread;
    this.#unread = undefined;
    try {
      return frame && watchFrameSchema.parse(JSON.parse(frame.toString())).watch;
    } catch {
      this.#socket.close(CLOSE.refused, 'Expected {"watch": [{"topic": "…"}]}.');
      return undefined;
    }
  }

  /** The sockets of an address share their time. The work is left undone if the page has gone by its turn. */
  #inTurn<Result>(line: string, work: () => Promise<Result>): Promise<Result | undefined> {
    const asker = `${this.#address} ${line}`;
    return this.#services.fairQueue.inTurn(asker, async () => (this.#isOpen ? work() : undefined));
  }

  async #watch(watches: readonly Watch[]): Promise<void> {
    const { news } = this.#services;
    const wanted = new Map(watches.map((watch) => [JSON.stringify(watch), watch]));
    for (const [key, { stop }] of this.#subscriptions) {
      if (wanted.delete(key)) continue;
      stop();
      this.#subscriptions.delete(key);
    }
    for (const [key, watch] of wanted) {
      const [name = '', id = ''] = watch.topic.split(':');
      const [kind, watcher] = [news.kinds.get(name), { ...watch, id, request: this.#request }];
      const subjectOf = kind?.subjectOf;
      const subject = subjectOf ? await this.#inTurn('watching', () => subjectOf(watcher)) : watch.topic;
      if (!this.#isOpen) return;
      if (!kind || !subject) continue;
      const stop = news.listen(subject, () => this.#send([watch.topic]));
      this.#subscriptions.set(key, { watcher, name, kind, stop });
    }
    // Anything may have happened before the listening began.
    if (wanted.size > 0) this.#send([...wanted.values()].map(({ topic }) => topic));
  }

  #send(changed: NewsFrame['changed']): void {
    if (this.#socket.bufferedAmount > MOST_UNREAD_BYTES) this.#socket.terminate();
    else this.#socket.send(JSON.stringify({ changed }));
  }
}
