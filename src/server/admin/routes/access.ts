import { accessFilterSchema, accessPageSchema, pagingSchema } from '../../../api/admin.js';
import { failures } from '../../http/context.js';
import { readAccessLog } from '../access-log.js';
import { ADMIN_API, type AdminRoutes, about } from '../admin-routes.js';

export const accessRoutes: AdminRoutes = (app, _context, auditor) => {
  app.get(`${ADMIN_API}/me`, { schema: about('sign-in', 'Whose token this is') }, async ({ admin }) => ({
    name: admin,
  }));

  app.get(
    `${ADMIN_API}/access-log`,
    {
      schema: {
        ...about('read-access-log', 'What admins have asked for, and how it ended, newest first'),
        querystring: accessFilterSchema.extend(pagingSchema.shape),
        response: { 200: accessPageSchema, ...failures },
      },
    },
    ({ query }) => readAccessLog(auditor.query, query),
  );
};
