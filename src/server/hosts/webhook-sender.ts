import { Webhook } from 'standardwebhooks';
import type { Delivery } from '../db/generated/client.js';
import type { JobKind } from '../node/jobs.js';
import { postOut } from '../node/post-out.js';
import type { Services } from '../services.js';
import { extendHold, type Hold, holdAskedBy, readHold } from './webhook-hold.js';

const ANSWER_MS = 15_000;
const RETRY = { firstMs: 1000, longestMs: 10 * 60_000 };

/** Partly random, so that deliveries that failed together do not come back together. */
function delayAfter(earlierAttempts: number): number {
  return Math.min(RETRY.longestMs, RETRY.firstMs * 2 ** earlierAttempts) * (1 - Math.random() / 4);
}

/** A stop has no end, but the operator may set another address. */
function nextLook({ until }: Hold, now: number): number {
  return (Number.isFinite(until) ? until : now + RETRY.longestMs) + Math.random() * RETRY.firstMs;
}

/** Calls the receiver until it has accepted a delivery. It drops none, and holds no connection to the database meanwhile. */
export function webhookSender(services: Services, url: string): JobKind {
  const { config, database, clock, log, stopping } = services;
  const { delivery } = database.prisma;
  /** Each signs, so that the receiver can change over from one secret to the next when it likes. */
  const signers = config.WEBHOOK_SECRET.map((secret) => new Webhook(secret));

  function post({ id, body }: Delivery): Promise<Response | string> {
    const now = new Date(clock.now());
    const headers = {
      'content-type': 'application/json',
      'webhook-id': id,
      'webhook-timestamp': String(Math.floor(+now / 1000)),
      'webhook-signature': signers.map((signer) => signer.sign(id, now, body)).join(' '),
    };
    return postOut(services, url, { headers, body, answerMs: ANSWER_MS });
  }

  async function noteFailure({ id, attempts }: Delivery, failure: string): Promise<void> {
    if (attempts === 0) log.warn({ webhook: id, failure }, 'a webhook failed');
    await delivery.updateMany({
      where: { id },
      data: { attempts: attempts + 1, failure, failedAt: new Date(clock.now()) },
    });
  }

  /** Gives the time of the next attempt, unless the receiver has accepted. */
  async function send(owed: Delivery): Promise<number | undefined> {
    const answer = await post(owed);
    const retryAt = clock.now() + delayAfter(owed.attempts);
    if (typeof answer === 'string') {
      // Our own stop is no failure of the receiver.
      if (!stopping.aborted) await noteFailure(owed, answer);
      return retryAt;
    }
    if (answer.ok) return void (await delivery.deleteMany({ where: { id: owed.id } }));
    const hold = holdAskedBy(answer, clock.now(), retryAt);
    if (hold) await extendHold(database.prisma, url, hold);
    await noteFailure(owed, `HTTP ${answer.status}`);
    return hold ? Math.max(retryAt, nextLook(hold, clock.now())) : retryAt;
  }

  async function run(id: string): Promise<number | undefined> {
    const owed = await delivery.findUnique({ where: { id } });
    if (!owed) return undefined;
    const hold = await readHold(database.prisma, url);
    if (!hold || hold.until <= clock.now()) return send(owed);
    await delivery.updateMany({ where: { id, failure: null }, data: { failure: `HTTP ${hold.status}` } });
    return nextLook(hold, clock.now());
  }

  return { run, waitsMs: ANSWER_MS };
}
