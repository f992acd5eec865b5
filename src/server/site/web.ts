import { readFile } from 'node:fs/promises';
import { join, resolve, sep } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import compress from '@fastify/compress';
import serveStatic from '@fastify/static';
import escapeHtml from 'escape-html';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { refused } from '../../game/protocol/index.js';
import { type App, languageOf, publicOrigin } from '../http/context.js';
import type { PlayContext } from '../play/index.js';
import { type Preview, previewOfMatch, previewOfSite, previewTags } from './link-preview.js';

/** What the built files call the site. */
const BUILT_NAME = 'Fairgammon';
/** A database that is down must not hold up the page, which can show a stored receipt. */
const PREVIEW_PATIENCE_MS = 2000;

/** A match's preview costs a query, so an address that is over its limit gets the site's. */
async function previewFor(request: FastifyRequest, { config, store }: PlayContext): Promise<Preview> {
  const id = /^\/m\/([\w-]{1,64})/.exec(request.url)?.[1];
  const summary =
    id &&
    request.server.spendOnAddress(request) &&
    (await Promise.race([
      store.summary(id).catch(() => null),
      sleep(PREVIEW_PATIENCE_MS, null, { ref: false }),
    ]));
  const language = languageOf(request);
  return summary ? previewOfMatch(summary, language) : previewOfSite(config.SITE_NAME, language);
}

export async function webRoutes(app: App, context: PlayContext): Promise<void> {
  const { WEB_ROOT, SITE_NAME } = context.config;
  const root = resolve(WEB_ROOT);
  // A page carries no token, so a limit on its rate would also keep out a player who reloads it.
  app.addHook('onRoute', (route) => {
    route.config = { ...route.config, rateLimit: false };
  });
  await app.register(compress);
  await app.register(serveStatic, {
    root,
    dotfiles: 'ignore',
    preCompressed: true,
    cacheControl: false,
    suppressWarning: true,
    // The bundler puts a hash of its content in the name of each asset.
    setHeaders: (reply, path) =>
      reply.header(
        'cache-control',
        path.startsWith(join(root, 'assets', sep)) ? 'max-age=31536000, immutable' : 'no-cache',
      ),
  });

  const readBuilt = (file: string): Promise<string> =>
    readFile(join(root, file), 'utf8').catch(() => {
      throw refused('not-found', 'The web app is not built: run "npm run build".');
    });

  const sendPage = async (request: FastifyRequest, reply: FastifyReply): Promise<FastifyReply> => {
    const built = await readBuilt(/^\/admin\b/.test(request.url) ? 'admin.html' : 'index.html');
    const tags = previewTags(
      await previewFor(request, context),
      SITE_NAME,
      publicOrigin(context.config, request),
    );
    // By functions, since a replacement string gives "$&" in a name a meaning.
    const page = built
      .replaceAll(BUILT_NAME, () => escapeHtml(SITE_NAME))
      .replace('</head>', (end) => tags + end);
    return reply.type('text/html; charset=utf-8').header('cache-control', 'no-cache').send(page);
  };

  const unlisted = { schema: { hide: true } };
  // These are pages whatever the request accepts: a messenger's robot accepts anything.
  for (const path of ['/', '/index.html', '/admin.html', '/m/*']) app.get(path, unlisted, sendPage);

  app.get('/manifest.webmanifest', unlisted, async (_request, reply) => {
    const manifest = JSON.parse(await readBuilt('manifest.webmanifest'));
    return reply
      .type('application/manifest+json')
      .header('cache-control', 'no-cache')
      .send({ ...manifest, name: SITE_NAME, short_name: SITE_NAME });
  });

  // The app's other addresses are all one page.
  app.setNotFoundHandler((request, reply) => {
    const { method, url, headers } = request;
    if (method === 'GET' && !url.startsWith('/api/') && headers.accept?.includes('text/html'))
      return sendPage(request, reply);
    throw refused('not-found', 'There is nothing at this address.');
  });
}
