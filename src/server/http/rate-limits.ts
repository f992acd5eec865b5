// A hall shares one address, so nothing that the others there do may keep a player from their match.
import type { FastifyReply, FastifyRequest } from 'fastify';
import { sha256Hex } from '../../game/dice/index.js';
import { LIMITS, type RefusedError, refused } from '../../game/protocol/index.js';
import { bucketsOf, perMinutes } from '../node/token-bucket.js';
import type { Services } from '../services.js';
import { type App, addressOf, bearerToken } from './context.js';

/** For a player whose address has used up its requests. */
const SEAT_REQUESTS_PER_MINUTE = 120;
/** Of the bodies of one address that are larger than most routes take. They stay in memory while they wait. */
export const LARGE_BODY_BYTES_PER_MINUTE = 128 * 2 ** 20;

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
    /** The route itself sees to it that only a few bodies are in memory. */
    rationsBodies?: true;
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

function tooOften(reply: FastifyReply, what: string, seconds: number): RefusedError {
  void reply.header('retry-after', seconds);
  return refused('rate-limited', `Too many ${what} from this address. Try again in ${seconds} s.`);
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
    throw tooOften(reply, 'requests', seconds);
  });

  const bytesOfAddress = bucketsOf(perMinutes(LARGE_BODY_BYTES_PER_MINUTE));
  app.addHook('preParsing', async (request, reply) => {
    const { bodyLimit, config } = request.routeOptions;
    // One of unknown length may be as long as the route allows.
    const bytes = Math.min(bodyLimit, Number(request.headers['content-length'] ?? bodyLimit));
    if (bytes <= LIMITS.frameBytes || config.rationsBodies) return;
    const [bucket, now] = [bytesOfAddress(addressOf(request)), steadyClock.now()];
    if (!bucket.take(now, bytes))
      throw tooOften(reply, 'large requests', Math.ceil(bucket.msUntil(bytes, now) / 1000));
  });
}
