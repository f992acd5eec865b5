import { normalizeIP } from '@fastify/rate-limit';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { API, RefusedError } from '../../protocol/index.js';
import { type App, matchParams, type RouteContext } from './context.js';

export function socketRoute(app: App, { config, sessions, log }: RouteContext): void {
  /** A browser always names the page that opens a socket. Programs name none, and need a token like anyone. */
  async function checkOrigin({ headers: { origin }, host }: FastifyRequest): Promise<void> {
    if (origin === undefined || config.ALLOWED_ORIGINS.includes(origin) || URL.parse(origin)?.host === host)
      return;
    throw new RefusedError({
      code: 'wrong-origin',
      message: 'Pages of that origin may not open a socket here.',
    });
  }

  // The library has already closed the socket, with the code that says what was wrong.
  const onError = (err: Error): void => log.debug({ err }, 'a socket broke the WebSocket protocol');

  // Left to itself, the plugin keeps the request and its reply for the life of the socket, through the
  // response and through its error listener. They weigh more than the match does.
  async function releaseResponse(request: FastifyRequest, reply: FastifyReply): Promise<void> {
    if (request.ws) reply.raw.detachSocket(request.socket);
  }

  app.get(
    `${API}/matches/:id/socket`,
    { websocket: true, onRequest: checkOrigin, preHandler: releaseResponse, schema: { params: matchParams } },
    (socket, { params, ip }) => {
      socket.removeAllListeners('error').on('error', onError);
      sessions.accept(socket, params.id, normalizeIP(ip));
    },
  );
}
