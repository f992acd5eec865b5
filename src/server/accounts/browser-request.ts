import type { FastifyReply, FastifyRequest } from 'fastify';
import { RefusedError } from '../../game/protocol/index.js';
import type { Config } from '../config.js';
import type { MemberSession } from '../db/generated/client.js';
import { publicOrigin } from '../http/context.js';
import { randomToken } from '../keys/secrets.js';

export const COOKIE_PREFIX = 'fairgammon';
export const ADDRESS_HEADER = 'x-client-address';
export const SESSION_SECONDS = 90 * 24 * 3600;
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

/** After the wait for a password's hash. One who has given up meanwhile takes it that nothing was done. */
export function requireStillWaiting(reply: FastifyReply): void {
  if (reply.raw.destroyed)
    throw new RefusedError({
      code: 'unavailable',
      message: 'The request was given up before its turn came.',
    });
}

/** The row of a session that begins with this request. better-auth goes by the system's time. */
export function newSession(request: FastifyRequest, userId: string): MemberSession {
  const now = new Date();
  return {
    id: randomToken(16),
    token: randomToken(),
    userId,
    ipAddress: request.ip,
    userAgent: userAgentOf(request),
    createdAt: now,
    updatedAt: now,
    expiresAt: new Date(+now + SESSION_SECONDS * 1000),
  };
}

function userAgentOf({ headers }: FastifyRequest): string {
  return headers['user-agent']?.slice(0, LONGEST_USER_AGENT) ?? '';
}

/** All of a request that better-auth is shown. The address is the one that `TRUST_PROXY` decides. */
export function headersOf(request: FastifyRequest): Headers {
  return new Headers({
    cookie: request.headers.cookie ?? '',
    'user-agent': userAgentOf(request),
    [ADDRESS_HEADER]: request.ip,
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
