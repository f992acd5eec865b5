// The pages, their news, and what the server says about itself.
import type { App } from '../http/context.js';
import { type Module, NOTHING_PRIVATE } from '../module.js';
import type { PlayContext } from '../play/index.js';
import { newsRoute } from './news-route.js';
import { siteRoutes } from './routes.js';
import { webRoutes } from './web.js';

export function siteModule(context: PlayContext): Module {
  return {
    async mount(app) {
      siteRoutes(app, context);
      newsRoute(app, context);
      await app.register((scope: App) => webRoutes(scope, context));
    },
    ...NOTHING_PRIVATE,
  };
}
