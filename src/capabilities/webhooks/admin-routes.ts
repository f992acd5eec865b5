import * as z from 'zod';
import { RefusedError } from '../../protocol/index.js';
import { readSettings } from '../../server/config.js';
import { failures } from '../../server/routes/context.js';
import type { Delivery } from '../../store/generated/client.js';
import { ADMIN_API, type AdminRoutes, about } from '../console/admin-routes.js';
import type { ResultMessage } from '../pairings/client.js';
import { idSchema } from '../pairings/protocol.js';
import { DELIVERIES_SHOWN, type FailingDeliveries, failingDeliveriesSchema } from './protocol.js';
import { settings } from './settings.js';

function describe({ id, body, attempts, failure, dueAt }: Delivery): FailingDeliveries['deliveries'][number] {
  const { service, timestamp, data }: ResultMessage = JSON.parse(body);
  const nextAt = new Date(dueAt).toISOString();
  return { id, service, pairing: data.pairing, endedAt: timestamp, attempts, failure: failure ?? '', nextAt };
}

export const deliveryRoutes: AdminRoutes = (app, { database, clock, env }) => {
  const { delivery } = database.prisma;
  const isConfigured = readSettings(settings, env).WEBHOOK_URL !== undefined;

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
      return { isConfigured, failing: await delivery.count({ where }), deliveries: rows.map(describe) };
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
      const { count } = await delivery.updateMany({ where: { id }, data: { dueAt: clock.now() } });
      if (count > 0) return { id };
      throw new RefusedError({
        code: 'not-found',
        message: 'No such webhook is owed. It may just have been accepted.',
      });
    },
  );
};
