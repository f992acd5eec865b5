import { parse, type SetCookie, stringifySetCookie } from 'cookie';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { refused } from '../../game/protocol/index.js';
import type { Config } from '../config.js';
import { publicOrigin } from '../http/context.js';

/** The longest that browsers allow. */
const COOKIE_SECONDS = 400 * 24 * 3600;

export function readCookie({ headers }: FastifyRequest, name: string): string {
  return parse(headers.cookie ?? '')[name] ?? '';
}

/** An empty value removes the cookie. */
export function setCookie(reply: FastifyReply, cookie: SetCookie): void {
  const maxAge = cookie.value ? COOKIE_SECONDS : 0;
  void reply.header('set-cookie', stringifySetCookie({ ...cookie, maxAge, httpOnly: true }));
}

/** `SameSite` lets cookies through from a sibling domain or another port, so the page's origin is checked too. */
export function isFromOwnPage(config: Config, request: FastifyRequest): boolean {
  const { origin, 'sec-fetch-site': site } = request.headers;
  if (site !== undefined) return site === 'same-origin' || site === 'none';
  return origin === undefined || URL.parse(origin)?.host === URL.parse(publicOrigin(config, request))?.host;
}

export function requireOwnPage(config: Config, request: FastifyRequest): void {
  if (isFromOwnPage(config, request)) return;
  throw refused('wrong-origin', "Another site's page cannot act for a member.");
}
