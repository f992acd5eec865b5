import type { FastifyRequest } from 'fastify';
import type { Watch } from '../../api/news.js';
import { afterCommit, type Transaction } from '../db/transaction.js';
import type { Services } from '../services.js';

/** A watch, with the id that follows the colon of its topic, and the request that opened its socket. */
export interface Watcher extends Watch {
  readonly id: string;
  readonly request: FastifyRequest;
}

/** A kind of topic that pages may watch. */
export interface TopicKind {
  /** The subject that the topic stands for, where that depends on who asks. Otherwise it is the topic itself. */
  subjectOf?(watcher: Watcher): Promise<string | undefined>;
  /** Called every few seconds for as long as the watcher's page is there. */
  attend?(watcher: Watcher): Promise<unknown>;
}

const CHANNEL = 'fairgammon_news';
const GATHER_MS = 50;
/** Each listener reads the subject again, so one with a large audience is told of less often. */
const REST = { msPerListener: 15, longestMs: 4000 };
/** Keeps a list of subjects under the 8,000 bytes that NOTIFY carries. */
const SENT_AT_ONCE = 90;

type Needs = Pick<Services, 'database' | 'log' | 'uptime'>;

/**
 * Tells pages on every node that a subject has changed, and nothing more: they read it again by its usual route.
 * So news is never stored. Whenever some may have been lost, every listener is told.
 */
export class News {
  readonly kinds = new Map<string, TopicKind>();
  readonly #needs: Needs;
  readonly #listeners = new Map<string, Set<() => void>>();
  readonly #restingUntil = new Map<string, number>();
  readonly #unsent = new Set<string>();
  readonly #untold = new Set<string>();
  #timer: NodeJS.Timeout | undefined;
  #isOpen = false;

  constructor(needs: Needs) {
    this.#needs = needs;
  }

  define(kind: string, definition: TopicKind = {}): void {
    this.kinds.set(kind, definition);
  }

  /** Given a transaction, it waits for the commit. */
  publish(subjects: readonly string[], transaction: Transaction = this.#needs.database.prisma): void {
    afterCommit(transaction, () => {
      if (this.#needs.database.shared) for (const subject of subjects) this.#unsent.add(subject);
      this.#hear(subjects);
    });
  }

  /** Gives the function that ends it. */
  listen(subject: string, listener: () => void): () => void {
    const listeners = this.#listeners.get(subject) ?? new Set();
    this.#listeners.set(subject, listeners.add(listener));
    return () => {
      if (!listeners.delete(listener) || listeners.size > 0) return;
      this.#listeners.delete(subject);
      this.#restingUntil.delete(subject);
    };
  }

  async start(): Promise<void> {
    const { database, uptime } = this.#needs;
    const hearAll = (): void => this.#hear([...this.#listeners.keys()]);
    const onMessage = (payload: string): void => {
      const [node, ...subjects] = payload.split(' ');
      if (node !== uptime.node) this.#hear(subjects);
    };
    this.#isOpen = true;
    await database.listen(CHANNEL, onMessage, hearAll);
    uptime.on('nodes', hearAll).on('outage', hearAll);
  }

  async close(): Promise<void> {
    this.#isOpen = false;
    clearTimeout(this.#timer);
    await this.#send();
  }

  /** It spreads load, so it goes by real time. */
  #hear(subjects: readonly string[]): void {
    for (const subject of subjects) if (this.#listeners.has(subject)) this.#untold.add(subject);
    if (!this.#isOpen || this.#untold.size + this.#unsent.size === 0) return;
    this.#timer ??= setTimeout(async () => {
      this.#tell();
      await this.#send();
      this.#timer = undefined;
      this.#hear([]);
    }, GATHER_MS);
  }

  #tell(): void {
    const now = performance.now();
    for (const subject of this.#untold) {
      if (now < (this.#restingUntil.get(subject) ?? 0)) continue;
      this.#untold.delete(subject);
      const listeners = this.#listeners.get(subject);
      if (!listeners) continue;
      this.#restingUntil.set(subject, now + Math.min(REST.longestMs, REST.msPerListener * listeners.size));
      for (const listener of listeners) listener();
    }
  }

  /** What cannot be sent now goes with the next. */
  async #send(): Promise<void> {
    const { database, log, uptime } = this.#needs;
    while (this.#unsent.size > 0) {
      const subjects = [...this.#unsent].slice(0, SENT_AT_ONCE);
      for (const subject of subjects) this.#unsent.delete(subject);
      try {
        await database.pool.query('SELECT pg_notify($1, $2)', [
          CHANNEL,
          [uptime.node, ...subjects].join(' '),
        ]);
      } catch (err) {
        for (const subject of subjects) this.#unsent.add(subject);
        return log.debug({ err }, 'could not send news to the other nodes');
      }
    }
  }
}
