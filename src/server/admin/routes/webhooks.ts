import * as z from 'zod';
import { idSchema } from '../../../api/pairings.js';
import { DELIVERIES_SHOWN, type FailingDeliveries, failingDeliveriesSchema } from '../../../api/webhooks.js';
import { RefusedError } from '../../../game/protocol/index.js';
import type { ResultMessage } from '../../../sdk/host.js';
import { readSettings } from '../../config.js';
import type { Delivery } from '../../db/generated/client.js';
import { settings } from '../../hosts/settings.js';
import { failures } from '../../http/context.js';
import { ADMIN_API, type AdminRoutes, about } from '../admin-routes.js';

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
