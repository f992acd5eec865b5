import * as z from 'zod';
import { type Maintenance, maintenanceSchema, noticeSchema } from '../../../api/notice.js';
import { readActivity } from '../activity.js';
import type { AdminRoutes } from '../admin-routes.js';
import { readNotice, setNotice } from '../notice.js';

export const maintenanceRoutes: AdminRoutes = (api, context) => {
  const read = async (): Promise<Maintenance> => ({
    ...(await readNotice(context)),
    matchesInPlay: (await readActivity(context)).matchesInPlay,
  });

  api.get('/admin/maintenance', {
    operationId: 'read-maintenance',
    summary: 'The notice, whether the site is drained, and how many matches are being played',
    response: maintenanceSchema,
    handler: read,
  });

  api.post('/admin/notice', {
    operationId: 'show-notice',
    summary: 'Show a notice to everybody, in place of any other',
    body: noticeSchema,
    response: maintenanceSchema,
    handler: ({ body }) => setNotice(context, body).then(read),
  });

  api.post('/admin/notice/clear', {
    operationId: 'clear-notice',
    summary: 'Remove the notice',
    response: maintenanceSchema,
    handler: () => setNotice(context, null).then(read),
  });

  api.post('/admin/drain', {
    operationId: 'drain',
    summary: 'Let no match start, or let matches start again. Safe to repeat',
    body: z.strictObject({ on: z.boolean() }),
    response: maintenanceSchema,
    handler: ({ body }) => context.drains.set(body.on).then(read),
  });
};
