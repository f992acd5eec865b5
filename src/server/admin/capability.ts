import type { Capability } from '../capability.js';
import type { App } from '../http/context.js';
import type { AdminRoutes } from './admin-routes.js';
import { admitAdmins } from './guard.js';
import { logAccess } from './log-access.js';
import { accessRoutes } from './routes/access.js';
import { disputeRoute } from './routes/dispute.js';
import { matchRoutes } from './routes/match.js';
import { selectionRoutes } from './routes/selections.js';

const OWN_ROUTES = [selectionRoutes, matchRoutes, disputeRoute, accessRoutes];

/** The admins' API, with the routes that other capabilities add to it. */
export function consoleCapability(added: readonly AdminRoutes[]): Capability {
  return {
    async mount(app, context) {
      await admitAdmins(app, context);
      logAccess(app, context);
      for (const routes of [...OWN_ROUTES, ...added])
        await app.register(async (scope: App) => routes(scope, context));
    },
  };
}
