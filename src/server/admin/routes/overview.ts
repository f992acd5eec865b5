import { type Overview, overviewSchema } from '../../../api/overview.js';
import type { AdminRoutes } from '../admin-routes.js';

export function overviewRoute(read: () => Promise<Overview>): AdminRoutes {
  return (api) =>
    api.get('/admin/overview', {
      operationId: 'overview',
      summary: 'How the site is doing, and what needs attention',
      response: overviewSchema,
      handler: read,
    });
}
