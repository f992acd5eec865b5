// The pages, their news, and what the server says about itself.
import type { App } from '../http/context.js';
import { type Module, NOTHING_PRIVATE } from '../module.js';
import type { PlayContext } from '../play/index.js';
import { newsRoute } from './news-route.js';
import type { OperatorPages } from './operator-pages.js';
import { siteRoutes } from './routes.js';
import { webRoutes } from './web.js';

export { OperatorPages } from './operator-pages.js';

export function siteModule(context: PlayContext, pages: OperatorPages): Module {
  return {
    async mount(app) {
      // A file that cannot be shown is logged at the start, and not at the first visit.
      await pages.faults();
      siteRoutes(app, context, pages);
      newsRoute(app, context);
      await app.register((scope: App) => webRoutes(scope, context));
    },
    ...NOTHING_PRIVATE,
  };
}
