import { sha256Hex } from '../../game/dice/index.js';
import type { AccountsContext } from '../accounts/index.js';
import { transact } from '../db/transaction.js';
import type { Services } from '../services.js';
import { deliveryOf, PUSH_JOB } from './sender.js';
import { subscriptionsOf } from './subscriptions.js';
import { Vapid } from './vapid.js';
import type { Reason } from './wording.js';

/** One who reloads a page, or is about to answer on an open one, is there before this is over. */
export const CALL_AFTER_MS = 5000;
/** The least time between two calls to one recipient, for one reason, about one thing. */
export const REST_MS = 60_000;

export interface PushContext extends AccountsContext {
  readonly push: Push;
}

export interface Call {
  /** `member:NUMBER`, or `guest:` and the hash of a token. */
  readonly recipient: string;
  readonly reason: Reason;
  /** Such as the id of a match. */
  readonly about: string;
  /** Tells a new occasion from the last one. Without it, there is only one. */
  readonly mark?: string;
  /** The opponent, or the tournament. */
  readonly from: { readonly name: string; readonly member?: number | undefined };
  /** The page that a tap opens. It must hold no token. */
  readonly path: string;
}

export function recipientOf(member: number | null | undefined, tokenHash: string | null): string {
  return member ? `member:${member}` : `guest:${tokenHash}`;
}

export class Push {
  readonly vapid: Vapid;
  readonly #services: Services;

  constructor(services: Services) {
    this.#services = services;
    this.vapid = new Vapid(services);
  }

  async reaches(recipient: string): Promise<boolean> {
    return (await subscriptionsOf(this.#services, recipient)).length > 0;
  }

  /**
   * Sends a call to the recipient's browsers once, however many nodes ask, and however often.
   * If it comes too soon after the last, it gives the time at which to ask again.
   */
  async call({ recipient, reason, about, mark = '', from, path }: Call): Promise<number | undefined> {
    const { clock, database, jobs } = this.#services;
    const subscriptions = await subscriptionsOf(this.#services, recipient);
    if (subscriptions.length === 0) return undefined;
    const [id, now] = [sha256Hex(`${recipient} ${reason} ${about}`), clock.now()];
    const data = {
      recipient,
      reason,
      mark,
      path,
      name: from.name,
      named: from.member ?? null,
      calledAt: new Date(now),
    };
    const isOutdated = { id, mark: { not: mark }, calledAt: { lte: new Date(now - REST_MS) } };

    return transact(database.prisma, async (transaction) => {
      const { pushCall } = transaction;
      const isNew =
        (await pushCall.createMany({ data: [{ id, ...data }], skipDuplicates: true })).count > 0 ||
        (await pushCall.updateMany({ where: isOutdated, data })).count > 0;
      if (isNew) {
        const deliveries = subscriptions.map((subscription) => deliveryOf(id, subscription));
        return void (await jobs.schedule(transaction, PUSH_JOB, deliveries, now));
      }
      const last = await pushCall.findUnique({ where: { id, mark: { not: mark } } });
      return last ? +last.calledAt + REST_MS : undefined;
    });
  }
}
