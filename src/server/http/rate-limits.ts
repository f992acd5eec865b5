// A hall shares one address, so nothing that the others there do may keep a player from their match.
import rateLimit from '@fastify/rate-limit';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { nativeSha256 } from '../keys/secrets.js';
import type { Services } from '../services.js';
import { type App, bearerToken } from './context.js';
import { rateStoreOn } from './rate-store.js';

/** For a player whose address has used up its requests. */
const SEAT_REQUESTS_PER_MINUTE = 120;

/** Says whether a request may go on, though its address is over the limit. It may also answer by itself. */
type OverLimit = (request: FastifyRequest, reply: FastifyReply) => Promise<boolean>;

declare module 'fastify' {
  interface FastifyContextConfig {
    overLimit?: OverLimit;
  }
  interface FastifyInstance {
    /** Counts a request against the seat in play that this token holds. False if it holds none, or has none left. */
    spendOnSeat(request: FastifyRequest, token: string | undefined): Promise<boolean>;
  }
}

export type Count = ReturnType<App['createRateLimit']>;

export async function isWithinLimit(count: Count, request: FastifyRequest): Promise<boolean> {
  const limit = await count(request);
  return limit.isAllowed || !limit.isExceeded;
}

function takesSeatToken({ routeOptions }: FastifyRequest): boolean {
  return routeOptions.schema?.security?.some((scheme) => 'seatToken' in scheme) === true;
}

/** A route with `rateLimit` in its config has a limit of its own, or none. All others share the address's. */
export async function limitRates(
  app: App,
  { config, steadyClock }: Services,
  isInPlay: (token: string) => Promise<boolean>,
): Promise<void> {
  await app.register(rateLimit, {
    global: false,
    max: config.REQUESTS_PER_MINUTE,
    timeWindow: '1 minute',
    store: rateStoreOn(steadyClock),
  });

  const tokens = new WeakMap<FastifyRequest, string>();
  const countForSeat = app.createRateLimit({
    max: SEAT_REQUESTS_PER_MINUTE,
    keyGenerator: (request) => nativeSha256(tokens.get(request) ?? ''),
  });
  app.decorate('spendOnSeat', async (request, token) => {
    if (token === undefined || !(await isInPlay(token))) return false;
    tokens.set(request, token);
    return isWithinLimit(countForSeat, request);
  });

  const byDefault: OverLimit = async (request) =>
    takesSeatToken(request) && app.spendOnSeat(request, bearerToken(request));

  const countForAddress = app.rateLimit();
  app.addHook('onRequest', async (request, reply) => {
    const { rateLimit: ownLimit, overLimit = byDefault } = request.routeOptions.config;
    if (ownLimit !== undefined || request.is404) return;
    try {
      await countForAddress.call(app, request, reply);
    } catch (refusal) {
      if (!(await overLimit(request, reply))) throw refusal;
    }
  });
}
