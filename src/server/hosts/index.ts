// Lets another application say who plays whom and when, and tells it the results.
import type { ResultMessage } from '../../api/pairings.js';
import type { Transaction } from '../db/transaction.js';
import { type Module, NOTHING_PRIVATE } from '../module.js';
import type { Follower } from '../node/followers.js';
import { type PlacedResult, RESULTS, resultOf, type SeatingContext } from '../seating/index.js';
import type { Services } from '../services.js';
import { hostRoutes, serviceOf } from './routes.js';
import { webhookSender } from './webhook-sender.js';

export { liftHold, readHold } from './webhook-hold.js';

export const WEBHOOK_JOB = 'webhook';

/** Says whether it was still owed. */
export async function dropDelivery({ delivery }: Transaction, id: string): Promise<boolean> {
  return (await delivery.deleteMany({ where: { id } })).count > 0;
}

/** Makes a delivery of each result of a service. */
function deliveries({ clock, jobs }: Services): Follower<PlacedResult> {
  return {
    feed: RESULTS,
    name: 'webhooks',
    batchSize: 100,
    prepare: async (rows) => async (transaction) => {
      const data = rows.flatMap((row) => {
        const [service, result] = [serviceOf(row.owner), resultOf(row)];
        if (service === undefined) return [];
        const message: ResultMessage = { type: 'result', timestamp: result.endedAt, service, data: result };
        return { id: result.id, body: JSON.stringify(message), createdAt: row.endedAt };
      });
      await transaction.delivery.createMany({ data });
      await jobs.schedule(
        transaction,
        WEBHOOK_JOB,
        data.map(({ id }) => id),
        clock.now(),
      );
    },
  };
}

export function hostsModule(context: SeatingContext): Module {
  const { config, database, followers, jobs, metrics } = context;
  return {
    mount(app) {
      hostRoutes(app, context);
      if (!config.WEBHOOK_URL) return;
      followers.add(deliveries(context));
      jobs.define(WEBHOOK_JOB, webhookSender(context, config.WEBHOOK_URL));
      metrics.gauge('webhooks_undelivered', 'Results that the receiver has yet to accept', () =>
        database.prisma.delivery.count().catch(() => Number.NaN),
      );
    },
    ...NOTHING_PRIVATE,
  };
}
