import { normalizeIP } from '@fastify/rate-limit';
import type { FastifyRequest } from 'fastify';
import { API, RefusedError } from '../../protocol/index.js';
import { type App, matchParams, type RouteContext } from './context.js';

export function socketRoute(app: App, { config, sessions }: RouteContext): void {
  /** A browser always names the page that opens a socket. Programs name none, and need a token like anyone. */
  async function checkOrigin({ headers: { origin }, host }: FastifyRequest): Promise<void> {
    if (origin === undefined || config.ALLOWED_ORIGINS.includes(origin) || URL.parse(origin)?.host === host)
      return;
    throw new RefusedError({
      code: 'wrong-origin',
      message: 'Pages of that origin may not open a socket here.',
    });
  }

  app.get(
    `${API}/matches/:id/socket`,
    { websocket: true, onRequest: checkOrigin, schema: { params: matchParams } },
    (socket, { params, ip }) => sessions.accept(socket, params.id, normalizeIP(ip)),
  );
}
