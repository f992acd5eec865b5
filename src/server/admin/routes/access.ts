import { accessFilterSchema, accessPageSchema, pagingSchema } from '../../../api/admin.js';
import { readAccessLog } from '../access-log.js';
import type { AdminRoutes } from '../admin-routes.js';

export const accessRoutes: AdminRoutes = (api, _context, auditor) => {
  api.get('/admin/me', {
    operationId: 'sign-in',
    summary: 'Whose token this is',
    response: null,
    handler: ({ admin }) => ({ name: admin }),
  });

  api.get('/admin/access-log', {
    operationId: 'read-access-log',
    summary: 'What admins have asked for, and how it ended, newest first',
    querystring: accessFilterSchema.extend(pagingSchema.shape),
    response: accessPageSchema,
    handler: ({ query }) => readAccessLog(auditor.query, query),
  });
};
