import * as z from 'zod';
import type { ResultMessage } from '../../../api/pairings.js';
import { idSchema } from '../../../api/pairings.js';
import { DELIVERIES_SHOWN, type FailingDeliveries, failingDeliveriesSchema } from '../../../api/webhooks.js';
import { refused } from '../../../game/protocol/index.js';
import type { Delivery } from '../../db/generated/client.js';
import { dropDelivery, liftHold, readHold, WEBHOOK_JOB } from '../../hosts/index.js';
import type { AdminRoutes } from '../admin-routes.js';

const deliveryParams = z.object({ id: idSchema });

function notOwed(): Error {
  return refused('not-found', 'No such webhook is owed. It may just have been accepted.');
}

function describe(
  { id, body, attempts, failure }: Delivery,
  dueAt: number,
): FailingDeliveries['deliveries'][number] {
  const { service, timestamp, data }: ResultMessage = JSON.parse(body);
  const nextAt = new Date(dueAt).toISOString();
  return { id, service, pairing: data.pairing, endedAt: timestamp, attempts, failure: failure ?? '', nextAt };
}

export const deliveryRoutes: AdminRoutes = (api, { config, database, clock, jobs }) => {
  const { delivery, job } = database.prisma;
  const isConfigured = config.WEBHOOK_URL !== undefined;

  api.get('/admin/deliveries', {
    operationId: 'list-deliveries',
    summary: 'Webhooks that the receiver has not accepted',
    response: failingDeliveriesSchema,
    async handler() {
      const where = { failure: { not: null } };
      const rows = await delivery.findMany({ where, orderBy: { createdAt: 'asc' }, take: DELIVERIES_SHOWN });
      const due = await job.findMany({
        where: { kind: WEBHOOK_JOB, subject: { in: rows.map(({ id }) => id) } },
      });
      const deliveries = rows.map((row) =>
        describe(row, due.find(({ subject }) => subject === row.id)?.dueAt ?? clock.now()),
      );
      const hold = config.WEBHOOK_URL ? await readHold(database.prisma, config.WEBHOOK_URL) : undefined;
      const isStopped = hold?.until === Number.POSITIVE_INFINITY;
      return { isConfigured, isStopped, failing: await delivery.count({ where }), deliveries };
    },
  });

  api.post('/admin/deliveries/:id/resend', {
    operationId: 'resend-delivery',
    summary:
      'Send a failing webhook now, with the same id, even if the receiver has asked to wait or to stop',
    params: deliveryParams,
    response: deliveryParams,
    async handler({ params: { id } }) {
      if (!(await delivery.count({ where: { id } }))) throw notOwed();
      await liftHold(database.prisma);
      await jobs.schedule(database.prisma, WEBHOOK_JOB, [id], clock.now());
      return { id };
    },
  });

  api.post('/admin/deliveries/:id/drop', {
    operationId: 'drop-delivery',
    summary: 'Stop sending a webhook. Its result stays in the feed of results',
    params: deliveryParams,
    response: deliveryParams,
    async handler({ params: { id } }) {
      if (!(await dropDelivery(database.prisma, id))) throw notOwed();
      return { id };
    },
  });
};
