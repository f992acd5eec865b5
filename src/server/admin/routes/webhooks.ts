import * as z from 'zod';
import type { ResultMessage } from '../../../api/pairings.js';
import { idSchema } from '../../../api/pairings.js';
import { DELIVERIES_SHOWN, type FailingDeliveries, failingDeliveriesSchema } from '../../../api/webhooks.js';
import { RefusedError } from '../../../game/protocol/index.js';
import type { Delivery } from '../../db/generated/client.js';
import { WEBHOOK_JOB } from '../../hosts/index.js';
import { failures } from '../../http/context.js';
import { ADMIN_API, type AdminRoutes, about } from '../admin-routes.js';

function describe(
  { id, body, attempts, failure }: Delivery,
  dueAt: number,
): FailingDeliveries['deliveries'][number] {
  const { service, timestamp, data }: ResultMessage = JSON.parse(body);
  const nextAt = new Date(dueAt).toISOString();
  return { id, service, pairing: data.pairing, endedAt: timestamp, attempts, failure: failure ?? '', nextAt };
}

export const deliveryRoutes: AdminRoutes = (app, { config, database, clock, jobs }) => {
  const { delivery, job } = database.prisma;
  const isConfigured = config.WEBHOOK_URL !== undefined;

  app.get(
    `${ADMIN_API}/deliveries`,
    {
      schema: {
        ...about('list-deliveries', 'Webhooks that the receiver has not accepted'),
        response: { 200: failingDeliveriesSchema, ...failures },
      },
    },
    async () => {
      const where = { failure: { not: null } };
      const rows = await delivery.findMany({ where, orderBy: { createdAt: 'asc' }, take: DELIVERIES_SHOWN });
      const due = await job.findMany({
        where: { kind: WEBHOOK_JOB, subject: { in: rows.map(({ id }) => id) } },
      });
      const deliveries = rows.map((row) =>
        describe(row, due.find(({ subject }) => subject === row.id)?.dueAt ?? clock.now()),
      );
      return { isConfigured, failing: await delivery.count({ where }), deliveries };
    },
  );

  app.post(
    `${ADMIN_API}/deliveries/:id/resend`,
    {
      schema: {
        ...about('resend-delivery', 'Send a failing webhook now, with the same id'),
        params: z.object({ id: idSchema }),
        response: { 200: z.object({ id: z.string() }), ...failures },
      },
    },
    async ({ params: { id } }) => {
      if (await delivery.count({ where: { id } })) {
        await jobs.schedule(database.prisma, WEBHOOK_JOB, [id], clock.now());
        return { id };
      }
      throw new RefusedError({
        code: 'not-found',
        message: 'No such webhook is owed. It may just have been accepted.',
      });
    },
  );
};
