import { existsSync } from 'node:fs';
import { join, resolve, sep } from 'node:path';
import compress from '@fastify/compress';
import serveStatic from '@fastify/static';
import { RefusedError } from '../../protocol/index.js';
import type { App, RouteContext } from './context.js';

export async function webRoutes(app: App, { config }: RouteContext): Promise<void> {
  const root = resolve(config.WEB_ROOT);
  await app.register(compress);
  await app.register(serveStatic, {
    root,
    cacheControl: false,
    suppressWarning: true,
    // The bundler puts a hash of its content in the name of each asset.
    setHeaders: (reply, path) =>
      reply.header(
        'cache-control',
        path.startsWith(join(root, 'assets', sep)) ? 'max-age=31536000, immutable' : 'no-cache',
      ),
  });

  // The app's own addresses, such as /m/ID, are all one page.
  app.setNotFoundHandler(({ method, url, headers }, reply) => {
    const page = /^\/admin\b/.test(url) ? 'admin.html' : 'index.html';
    const wantsPage = method === 'GET' && !url.startsWith('/api/') && headers.accept?.includes('text/html');
    if (wantsPage && existsSync(join(root, page))) return reply.sendFile(page);
    const message = wantsPage
      ? 'The web app is not built: run "npm run build".'
      : 'There is nothing at this address.';
    throw new RefusedError({ code: 'not-found', message });
  });
}
