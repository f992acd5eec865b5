// A hall shares one address, so nothing that the others there do may keep a player from their match.
import type { FastifyReply, FastifyRequest } from 'fastify';
import { sha256Hex } from '../../game/dice/index.js';
import { refused } from '../../game/protocol/index.js';
import { bucketsOf, perMinutes } from '../node/token-bucket.js';
import type { Services } from '../services.js';
import { type App, addressOf, bearerToken } from './context.js';

/** For a player whose address has used up its requests. */
const SEAT_REQUESTS_PER_MINUTE = 120;

/** Says whether a request may go on, though its address is over the limit. It may also answer by itself. */
type OverLimit = (request: FastifyRequest, reply: FastifyReply) => Promise<boolean>;

/** Requests of one address, in one minute unless it says otherwise. */
interface RequestLimit {
  readonly max: number;
  readonly minutes?: number;
}

declare module 'fastify' {
  interface FastifyContextConfig {
    /** A limit of the route's own, or none. Routes without it share `REQUESTS_PER_MINUTE`. */
    rateLimit?: RequestLimit | false;
    overLimit?: OverLimit;
  }
  interface FastifyInstance {
    /** Counts a request against its address, for a route that has no limit. False if the address has none left. */
    spendOnAddress(request: FastifyRequest): boolean;
    /** Counts a request against the seat in play that this token holds. False if it holds none, or has none left. */
    spendOnSeat(token: string | undefined): Promise<boolean>;
  }
}

function takesSeatToken({ routeOptions }: FastifyRequest): boolean {
  return routeOptions.schema?.security?.some((scheme) => 'seatToken' in scheme) === true;
}

export function limitRates(
  app: App,
  { config, steadyClock }: Services,
  isInPlay: (token: string) => Promise<boolean>,
): void {
  const bucketOfSeat = bucketsOf(perMinutes(SEAT_REQUESTS_PER_MINUTE));
  app.decorate('spendOnSeat', async (token) => {
    if (token === undefined || !(await isInPlay(token))) return false;
    return bucketOfSeat(sha256Hex(token)).take(steadyClock.now());
  });

  const shared: RequestLimit = { max: config.REQUESTS_PER_MINUTE };
  const bucketOfAddress = bucketsOf(perMinutes(shared.max));
  app.decorate('spendOnAddress', (request) => bucketOfAddress(addressOf(request)).take(steadyClock.now()));

  const buckets = new Map([[shared, bucketOfAddress]]);
  const asPlayer: OverLimit = async (request) =>
    takesSeatToken(request) && app.spendOnSeat(bearerToken(request));

  app.addHook('onRequest', async (request, reply) => {
    const { rateLimit = shared, overLimit = asPlayer } = request.routeOptions.config;
    if (rateLimit === false || request.is404) return;
    const bucketOf = buckets.get(rateLimit) ?? bucketsOf(perMinutes(rateLimit.max, rateLimit.minutes));
    buckets.set(rateLimit, bucketOf);
    const [bucket, now] = [bucketOf(addressOf(request)), steadyClock.now()];
    const isWithin = bucket.take(now);
    const seconds = Math.ceil(bucket.msUntil(rateLimit.max, now) / 1000);
    void reply.headers({
      'x-ratelimit-limit': rateLimit.max,
      'x-ratelimit-remaining': bucket.left(now),
      'x-ratelimit-reset': seconds,
    });
    if (isWithin || (rateLimit === shared && (await overLimit(request, reply)))) return;
    void reply.header('retry-after', seconds);
    throw refused('rate-limited', `Too many requests from this address. Try again in ${seconds} s.`);
  });
}
