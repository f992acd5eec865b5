import type { FastifyReply, FastifyRequest } from 'fastify';
import { RefusedError } from '../../protocol/index.js';
import type { Config } from '../../server/config.js';
import { publicOrigin } from '../../server/routes/context.js';

export const COOKIE_PREFIX = 'fairgammon';
export const ADDRESS_HEADER = 'x-client-address';
const LONGEST_USER_AGENT = 300;

export function hasSessionCookie({ headers }: FastifyRequest): boolean {
  return headers.cookie?.includes(`${COOKIE_PREFIX}.session_token=`) ?? false;
}

/** `SameSite` lets cookies through from a sibling domain or another port, so the page's origin is checked too. */
export function isFromOwnPage(config: Config, request: FastifyRequest): boolean {
  const { origin, 'sec-fetch-site': site } = request.headers;
  if (site !== undefined) return site === 'same-origin' || site === 'none';
  return origin === undefined || URL.parse(origin)?.host === URL.parse(publicOrigin(config, request))?.host;
}

export function requireOwnPage(config: Config, request: FastifyRequest): void {
  if (isFromOwnPage(config, request)) return;
  throw new RefusedError({ code: 'wrong-origin', message: "Another site's page cannot act for a member." });
}

/** All of a request that better-auth is shown. The address is the one that `TRUST_PROXY` decides. */
export function headersOf({ headers, ip }: FastifyRequest): Headers {
  return new Headers({
    cookie: headers.cookie ?? '',
    'user-agent': headers['user-agent']?.slice(0, LONGEST_USER_AGENT) ?? '',
    [ADDRESS_HEADER]: ip,
  });
}

/** Hands on the cookies of a call made with `returnHeaders`, and gives its answer. */
export function withCookies<Answer>(
  reply: FastifyReply,
  call: { headers: Headers; response: Answer },
): Answer {
  for (const cookie of call.headers.getSetCookie()) void reply.header('set-cookie', cookie);
  return call.response;
}
