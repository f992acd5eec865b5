// Every request waits for its turn in the fair queue, so a new route cannot slow play by forgetting to.
import { performance } from 'node:perf_hooks';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { sha256Hex } from '../../game/dice/index.js';
import { type RefusedError, refused } from '../../game/protocol/index.js';
import { type EndTurn, MOST_WAITING } from '../node/fair-queue.js';
import type { Services } from '../services.js';
import { type App, addressOf, bearerToken } from './context.js';

/** A socket's handshake and hello come after its turn. They cost about as much as sending this. */
const SOCKET_BYTES = 128 * 1024;
/** More than a whole hall asks for when it opens the site at once. */
export const MOST_WAITING_PAGES = 10_000;

declare module 'fastify' {
  interface FastifyContextConfig {
    /** A player needs this route to reach their match, so it does not wait behind any other. */
    isPlay?: true;
  }
  interface FastifyRequest {
    /** When the whole of it had come, by `performance.now()`. */
    arrivedAt: number;
    /** Lets the next request go on. For a handler that is about to wait in some other line. */
    endTurn: EndTurn;
  }
}

const givenUp = (): RefusedError => refused('unavailable', 'The request was given up before its turn came.');

/** One who has given up while they waited takes it that nothing was done. */
export function requireStillWaiting({ request }: FastifyReply): void {
  if (request.socket.destroyed) throw givenUp();
}

/** For long work that only its answer needs. It aborts when the sender leaves, or the node stops. */
export function whileAwaited(reply: FastifyReply, stopping: AbortSignal): AbortSignal {
  requireStillWaiting(reply);
  const left = new AbortController();
  reply.raw.once('close', () => left.abort(givenUp()));
  return AbortSignal.any([left.signal, stopping]);
}

export function takeTurns(
  app: App,
  { fairQueue }: Services,
  isInPlay: (token: string) => Promise<boolean>,
): void {
  /** If others at the address are asking the same, the holder of a seat has a line of their own. */
  async function playerOf(request: FastifyRequest): Promise<string> {
    const [asker, token] = [`${addressOf(request)} ${request.routeOptions.url}`, bearerToken(request)];
    const isApart = token && fairQueue.waiting(asker) > 0 && (await isInPlay(token));
    return isApart ? `seat ${sha256Hex(token)}` : asker;
  }

  app.decorateRequest('arrivedAt', 0);
  app.decorateRequest('endTurn', () => {});

  // After the body has been read, so that a slow sender holds up nobody.
  app.addHook('preValidation', async (request, reply) => {
    request.arrivedAt = performance.now();
    const { isPlay = false, rateLimit, overLimit } = request.routeOptions.config;
    const isPage = rateLimit === false || request.is404;
    const asker = isPlay ? await playerOf(request) : addressOf(request) + (isPage ? ' pages' : '');
    const most = isPage ? MOST_WAITING_PAGES : MOST_WAITING;
    if (fairQueue.waiting(asker) >= most) {
      if (await overLimit?.(request, reply)) return;
      void reply.header('retry-after', 1);
      throw refused('rate-limited', `${most} requests from this address are waiting already.`);
    }
    request.endTurn = await fairQueue.takeTurn(asker, isPlay || isPage);
    if (request.ws) request.endTurn(SOCKET_BYTES);
    requireStillWaiting(reply);
  });

  app.addHook('onSend', (request, reply, payload, done) => {
    const isWhole = typeof payload === 'string' || payload instanceof Uint8Array;
    request.endTurn(isWhole ? payload.length : Number(reply.getHeader('content-length') ?? 0));
    done();
  });
}
