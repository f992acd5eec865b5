import { normalizeIP } from '@fastify/rate-limit';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { API, RefusedError } from '../../../game/protocol/index.js';
import { type App, matchIdOf, matchParams, type RouteContext } from '../../http/context.js';
import { SocketGate } from '../sockets/socket-gate.js';

/** A proxy may pass on the host without its port, as nginx's `$host` does. */
function isOfHost(origin: string, host: string): boolean {
  const page = URL.parse(origin);
  return page?.host === host || page?.hostname === host;
}

export function socketRoute(app: App, context: RouteContext): void {
  const { config, sessions, seatsInPlay, log } = context;
  const gate = new SocketGate(context);
  const overRate = new WeakSet<FastifyRequest>();
  const allowed = [config.PUBLIC_URL, ...config.ALLOWED_ORIGINS];

  /** A browser always names the page that opens a socket. Programs name none, and need a token like anyone. */
  async function checkOrigin({ headers: { origin }, host }: FastifyRequest): Promise<void> {
    if (origin === undefined || allowed.includes(origin) || isOfHost(origin, host)) return;
    // A page is never told why its socket was refused, so the log is the only place to say it.
    log.warn({ origin, host }, 'a socket of another origin was refused: if the page is ours, set PUBLIC_URL');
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

  /** A browser cannot send a token before its hello. */
  async function overLimit(request: FastifyRequest): Promise<boolean> {
    overRate.add(request);
    return request.ws && seatsInPlay.hasMatch(matchIdOf(request));
  }

  app.get(
    `${API}/matches/:id/socket`,
    {
      websocket: true,
      config: { overLimit },
      onRequest: checkOrigin,
      preHandler: releaseResponse,
      schema: { hide: true, params: matchParams },
    },
    (socket, request) => {
      socket.removeAllListeners('error').on('error', onError);
      const [{ id }, address] = [request.params, normalizeIP(request.ip)];
      const accept = (): void => sessions.accept(socket, id, address);
      if (!overRate.has(request) && sessions.hasRoomFor(address)) accept();
      else gate.hold(socket, address, (token) => app.spendOnSeat(request, token), accept);
    },
  );
}
