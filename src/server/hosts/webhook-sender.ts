import { Webhook } from 'standardwebhooks';
import { toError } from '../../platform/operator-error.js';
import type { Delivery } from '../db/generated/client.js';
import type { JobKind } from '../node/jobs.js';
import type { Services } from '../services.js';

const ANSWER_MS = 15_000;
const RETRY = { firstMs: 1000, growth: 1.3, longestMs: 10 * 60_000 };

/** `fetch` says only that it failed. Why is in the cause, which for a host of several addresses has only a code. */
function causeOf(thrown: unknown): string {
  const error = toError(toError(thrown).cause ?? thrown);
  return error.message || ('code' in error ? String(error.code) : error.name);
}

/** Calls the receiver until it has accepted a delivery. It never gives up, and holds no connection to the database meanwhile. */
export function webhookSender({ config, database, clock, log, stopping }: Services, url: string): JobKind {
  const { delivery } = database.prisma;
  /** Each signs, so that the receiver can change over from one secret to the next when it likes. */
  const signers = config.WEBHOOK_SECRET.map((secret) => new Webhook(secret));

  /** Gives what was wrong with the answer, if anything. */
  async function post({ id, body }: Delivery, signal: AbortSignal): Promise<string | undefined> {
    const now = new Date(clock.now());
    const headers = {
      'content-type': 'application/json',
      'webhook-id': id,
      'webhook-timestamp': String(Math.floor(+now / 1000)),
      'webhook-signature': signers.map((signer) => signer.sign(id, now, body)).join(' '),
    };
    const response = await fetch(url, { method: 'POST', headers, body, signal, redirect: 'manual' });
    await response.body?.cancel().catch(() => {});
    return response.ok ? undefined : `HTTP ${response.status}`;
  }

  async function run(id: string, attempts: number): Promise<number | undefined> {
    const owed = await delivery.findUnique({ where: { id } });
    if (!owed) return undefined;
    const call = new AbortController();
    const stopWaiting = clock.after(ANSWER_MS, () =>
      call.abort(new Error(`No answer in ${ANSWER_MS / 1000} s`)),
    );
    const failure = await post(owed, AbortSignal.any([call.signal, stopping]))
      .catch(causeOf)
      .finally(stopWaiting);
    if (failure === undefined) return void (await delivery.deleteMany({ where: { id } }));
    if (attempts === 1) log.warn({ webhook: id, failure }, 'a webhook failed, and will be sent again');
    await delivery.updateMany({
      where: { id },
      data: { attempts, failure, failedAt: new Date(clock.now()) },
    });
    return clock.now() + Math.min(RETRY.longestMs, RETRY.firstMs * RETRY.growth ** (attempts - 1));
  }

  return { run, waitsMs: ANSWER_MS };
}
