import type { FastifyReply, FastifyRequest } from 'fastify';
import { API } from '../../../game/protocol/index.js';
import { type App, addressOf, matchIdOf, matchParams } from '../../http/context.js';
import { logErrorsQuietly } from '../../http/socket-errors.js';
import { requireOwnOrigin } from '../../http/socket-origin.js';
import type { PlayContext } from '../context.js';
import { Sessions } from '../sockets/sessions.js';
import { SocketGate } from '../sockets/socket-gate.js';

export function socketRoute(app: App, context: PlayContext): void {
  const { rooms, seatsInPlay, log } = context;
  const sessions = new Sessions(context, rooms);
  const gate = new SocketGate(context);
  const overRate = new WeakSet<FastifyRequest>();
  app.addHook('preClose', async () => sessions.dismissAll());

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
      config: { isPlay: true, overLimit },
      onRequest: requireOwnOrigin(context),
      preHandler: releaseResponse,
      schema: { hide: true, params: matchParams },
    },
    (socket, request) => {
      logErrorsQuietly(socket, log);
      const [{ id }, address] = [request.params, addressOf(request)];
      const accept = (): void => sessions.accept(socket, id, address);
      if (!overRate.has(request) && sessions.hasRoomFor(address)) accept();
      else gate.hold(socket, address, app.spendOnSeat, accept);
    },
  );
}
