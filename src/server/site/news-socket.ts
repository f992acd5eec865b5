import type { FastifyRequest } from 'fastify';
import type { WebSocket } from 'ws';
import { type NewsFrame, type Watch, watchFrameSchema } from '../../api/news.js';
import { CLOSE, RefusedError } from '../../game/protocol/index.js';
import type { TopicKind, Watcher } from '../node/news.js';
import { perSecond, TokenBucket } from '../node/token-bucket.js';
import type { Services } from '../services.js';

export const TICK_MS = 5000;
/** A page hears from the server this often, and is dropped if it has not answered the ping before. */
const TICKS_IN_BEAT = 4;
const FRAMES = { perSecond: 5, burstSeconds: 10 };
/** Each costs queries at every tick, and a player is in few places at once. */
const MOST_ATTENDED = 5;
const MOST_UNREAD_BYTES = 64 * 1024;

interface Subscription {
  readonly watcher: Watcher;
  readonly kind: TopicKind;
  readonly stop: () => void;
}

/** One page's news. A browser answers pings in a hidden tab too, where it would slow the page's own timers. */
export class NewsSocket {
  readonly #services: Services;
  readonly #socket: WebSocket;
  readonly #request: FastifyRequest;
  readonly #bucket = new TokenBucket(perSecond(FRAMES.perSecond, FRAMES.burstSeconds));
  /** By the JSON of their watches. */
  readonly #subscriptions = new Map<string, Subscription>();
  #watching: Promise<unknown> = Promise.resolve();
  #ticks = 0;
  #hasAnswered = true;

  constructor(services: Services, socket: WebSocket, request: FastifyRequest) {
    this.#services = services;
    this.#socket = socket;
    this.#request = request;
    socket.on('message', (data) => this.#receive(data.toString()));
    socket.on('close', () => this.#enqueue([]));
    socket.on('pong', () => {
      this.#hasAnswered = true;
    });
  }

  /** Tells each module that the page is still there. */
  async tick(): Promise<void> {
    if (++this.#ticks % TICKS_IN_BEAT === 0) this.#beat();
    const attended = [...this.#subscriptions.values()].filter(({ kind }) => kind.attend);
    for (const { kind, watcher } of attended.slice(0, MOST_ATTENDED)) {
      // The page learns of a refusal when it next reads the subject.
      await kind.attend?.(watcher).catch((err) => {
        if (!(err instanceof RefusedError))
          this.#services.log.debug({ err }, 'could not note who is present');
      });
    }
  }

  close(code: number, reason: string): void {
    this.#socket.close(code, reason);
  }

  #beat(): void {
    if (this.#hasAnswered) this.#socket.ping();
    else this.#socket.terminate();
    this.#hasAnswered = false;
    this.#send([]);
  }

  #receive(text: string): void {
    try {
      if (this.#bucket.take(this.#services.steadyClock.now()))
        this.#enqueue(watchFrameSchema.parse(JSON.parse(text)).watch);
      else this.close(CLOSE.tryLater, 'Slow down.');
    } catch {
      this.close(CLOSE.refused, 'Expected {"watch": [{"topic": "…"}]}.');
    }
  }

  #enqueue(watches: readonly Watch[]): void {
    this.#watching = this.#watching
      .then(() => this.#watch(watches))
      .catch(() => this.close(CLOSE.tryLater, 'Please reconnect.'));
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
      const subject = kind?.subjectOf ? await kind.subjectOf(watcher) : watch.topic;
      if (!kind || !subject) continue;
      const stop = news.listen(subject, () => this.#send([watch.topic]));
      this.#subscriptions.set(key, { watcher, kind, stop });
    }
    // Anything may have happened before the listening began.
    if (wanted.size > 0) this.#send([...wanted.values()].map(({ topic }) => topic));
  }

  #send(changed: NewsFrame['changed']): void {
    if (this.#socket.bufferedAmount > MOST_UNREAD_BYTES) this.#socket.terminate();
    else this.#socket.send(JSON.stringify({ changed }));
  }
}
