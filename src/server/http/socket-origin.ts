import type { FastifyRequest } from 'fastify';
import { refused } from '../../game/protocol/index.js';
import type { Services } from '../services.js';

/** A proxy may pass on the host without its port, as nginx's `$host` does. */
function isOfHost(origin: string, host: string): boolean {
  const page = URL.parse(origin);
  return page?.host === host || page?.hostname === host;
}

/** A hook. A browser always names the page that opens a socket. Programs name none, and need a token like anyone. */
export function requireOwnOrigin({ config, log }: Services): (request: FastifyRequest) => Promise<void> {
  const allowed = [config.PUBLIC_URL, ...config.ALLOWED_ORIGINS];
  return async ({ headers: { origin }, host }) => {
    if (origin === undefined || allowed.includes(origin) || isOfHost(origin, host)) return;
    // A page is never told why its socket was refused, so the log is the only place to say it.
    log.warn({ origin, host }, 'a socket of another origin was refused: if the page is ours, set PUBLIC_URL');
    throw refused('wrong-origin', 'Pages of that origin may not open a socket here.');
  };
}
