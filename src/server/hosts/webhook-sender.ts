import { Webhook } from 'standardwebhooks';
import { toError } from '../../platform/operator-error.js';
import type { Services } from '../services.js';
import { claim, type Parcel } from './outbox.js';

const CALLS_AT_ONCE = 32;
const ANSWER_MS = 15_000;
const CLAIM_MS = ANSWER_MS + 5000;
const RETRY = { firstMs: 1000, growth: 1.3, longestMs: 10 * 60_000 };

export interface Receiver {
  readonly url: string;
  /** Each signs, so that the receiver can change over from one to the next when it likes. */
  readonly secrets: readonly string[];
}

function retryMs(attempts: number): number {
  return Math.min(RETRY.longestMs, RETRY.firstMs * RETRY.growth ** (attempts - 1));
}

/** `fetch` says only that it failed. Why is in the cause, which for a host of several addresses has only a code. */
function causeOf(thrown: unknown): string {
  const error = toError(toError(thrown).cause ?? thrown);
  return error.message || ('code' in error ? String(error.code) : error.name);
}

/** Calls the receiver until it has accepted each delivery. It never gives up, and holds no connection to the database meanwhile. */
export class Courier {
  readonly #services: Services;
  readonly #url: string;
  readonly #signers: readonly Webhook[];
  readonly #calls = new Map<AbortController, Promise<void>>();
  #claiming: Promise<void> | undefined;
  #isClosed = false;

  constructor(services: Services, { url, secrets }: Receiver) {
    this.#services = services;
    this.#url = url;
    this.#signers = secrets.map((secret) => new Webhook(secret));
  }

  /** Begins the calls that are due and have room, and does not wait for their answers. */
  dispatch(): Promise<void> {
    this.#claiming ??= this.#claim()
      .catch((err) => this.#services.log.warn({ err }, 'could not look for webhooks to send'))
      .finally(() => {
        this.#claiming = undefined;
      });
    return this.#claiming;
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    await this.#claiming;
    for (const call of this.#calls.keys()) call.abort(new Error('The server was stopping'));
    await Promise.all(this.#calls.values());
  }

  async #claim(): Promise<void> {
    const { database, clock, log } = this.#services;
    const room = CALLS_AT_ONCE - this.#calls.size;
    if (room === 0 || this.#isClosed) return;
    const now = clock.now();
    for (const parcel of await claim(database.prisma, room, now, now + CLAIM_MS)) {
      const call = new AbortController();
      const done = this.#deliver(parcel, call)
        .catch((err) => log.warn({ err, webhook: parcel.id }, "could not note a webhook's answer"))
        .finally(() => {
          this.#calls.delete(call);
          void this.dispatch();
        });
      this.#calls.set(call, done);
    }
  }

  async #deliver(parcel: Parcel, call: AbortController): Promise<void> {
    const { database, clock, log } = this.#services;
    const { id, attempts } = parcel;
    const stopWaiting = clock.after(ANSWER_MS, () =>
      call.abort(new Error(`No answer in ${ANSWER_MS / 1000} s`)),
    );
    const failure = await this.#post(parcel, call.signal).catch(causeOf).finally(stopWaiting);
    if (failure === undefined) {
      await database.prisma.delivery.deleteMany({ where: { id } });
      return;
    }
    const now = clock.now();
    if (attempts === 1) log.warn({ webhook: id, failure }, 'a webhook failed, and will be sent again');
    const data = { failure, failedAt: new Date(now), dueAt: now + retryMs(attempts) };
    await database.prisma.delivery.updateMany({ where: { id }, data });
  }

  /** Gives what was wrong with the answer, if anything. */
  async #post({ id, body }: Parcel, signal: AbortSignal): Promise<string | undefined> {
    const now = new Date(this.#services.clock.now());
    const headers = {
      'content-type': 'application/json',
      'webhook-id': id,
      'webhook-timestamp': String(Math.floor(+now / 1000)),
      'webhook-signature': this.#signers.map((signer) => signer.sign(id, now, body)).join(' '),
    };
    const response = await fetch(this.#url, { method: 'POST', headers, body, signal, redirect: 'manual' });
    await response.body?.cancel().catch(() => {});
    return response.ok ? undefined : `HTTP ${response.status}`;
  }
}
