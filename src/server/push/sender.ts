import { createECDH } from 'node:crypto';
import { encrypt } from 'http_ece';
import type { PushCall, PushSubscription } from '../db/generated/client.js';
import type { JobKind } from '../node/jobs.js';
import { postOut } from '../node/post-out.js';
import type { PushContext } from './push.js';
import { isPushService } from './push-services.js';
import { messageOf, type Reason, WORTH_MS } from './wording.js';

export const PUSH_JOB = 'push';

const ANSWER_MS = 10_000;
/** A call that comes much later than this may find the player at the board. */
const RETRY_MS = [5000, 30_000];
const ENDED = [404, 410];

/** The subject of the job that takes one call to one browser. */
export function deliveryOf(call: string, subscription: string): string {
  return `${call} ${subscription}`;
}

/** RFC 8291, by which each message has a key pair of its own. */
function encryptFor({ p256dh, auth }: PushSubscription, message: string): Uint8Array<ArrayBuffer> {
  const privateKey = createECDH('prime256v1');
  privateKey.generateKeys();
  return new Uint8Array(
    encrypt(Buffer.from(message), { version: 'aes128gcm', privateKey, dh: p256dh, authSecret: auth }),
  );
}

export function pushSender(context: PushContext): JobKind {
  const { database, clock, log, push, pushStandIn } = context;
  const { pushCall, pushSubscription } = database.prisma;

  /** Gives the status of the answer, or says why none came. */
  async function post(call: PushCall, to: PushSubscription, seconds: number): Promise<number | string> {
    const body = encryptFor(to, JSON.stringify(messageOf(call, to.language)));
    const headers = {
      authorization: await push.vapid.authorization(to.endpoint, to.site),
      'content-encoding': 'aes128gcm',
      'content-type': 'application/octet-stream',
      ttl: String(seconds),
      // Otherwise a phone that is asleep gets it when it next wakes.
      urgency: 'high',
    };
    const answer = await postOut(context, to.endpoint, { headers, body, answerMs: ANSWER_MS });
    return typeof answer === 'string' ? answer : answer.status;
  }

  async function run(delivery: string, attempts: number): Promise<number | undefined> {
    const [callId = '', id = ''] = delivery.split(' ');
    const call = await pushCall.findUnique({ where: { id: callId } });
    const to = await pushSubscription.findUnique({ where: { id } });
    if (!call || !to || !isPushService(to.endpoint, pushStandIn)) return undefined;
    const seconds = Math.ceil((+call.calledAt + WORTH_MS[call.reason as Reason] - clock.now()) / 1000);
    if (seconds <= 0) return undefined;

    const answer = await post(call, to, seconds);
    if (typeof answer === 'number') {
      if (answer < 300) return undefined;
      if (ENDED.includes(answer)) return void (await pushSubscription.deleteMany({ where: { id } }));
    }
    const mayPass = typeof answer === 'string' || answer === 429 || answer >= 500;
    const waitMs = mayPass ? RETRY_MS[attempts - 1] : undefined;
    if (waitMs) return clock.now() + waitMs;
    log.warn({ service: new URL(to.endpoint).host, answer }, 'a notification could not be sent');
    return undefined;
  }

  return { run, waitsMs: ANSWER_MS };
}
