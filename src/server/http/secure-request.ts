import type { FastifyRequest } from 'fastify';
import { isLoopback, isSecureAddress, refused } from '../../game/protocol/index.js';
import type { Config } from '../config.js';

const NEEDS_HTTPS =
  'Passwords and tokens are not taken over plain HTTP from another machine. ' +
  'Set TLS_CERT and TLS_KEY, or put an HTTPS proxy in front and set TRUST_PROXY. ' +
  'In a container on your own machine, publish the port on 127.0.0.1 and set PUBLIC_URL to its http://localhost address.';

/**
 * Whether a request came over HTTPS, or never left this machine. This guards against a careless set-up and not
 * against the sender, who could give away only their own secret by lying.
 */
export function isSecureRequest(
  { PUBLIC_URL }: Pick<Config, 'PUBLIC_URL'>,
  request: FastifyRequest,
): boolean {
  if (request.protocol === 'https') return true;
  const forwardedAs = request.headers['x-forwarded-proto'];
  // A proxy that does not say how it was reached leaves only its own connection to go by.
  const isLocal = isLoopback((forwardedAs ? request.ip : request.socket.remoteAddress) ?? '');
  if (PUBLIC_URL?.startsWith('https:')) {
    if (forwardedAs ? forwardedAs === 'https' : isLocal) return true;
  } else if (PUBLIC_URL && isSecureAddress(PUBLIC_URL)) {
    // A container sees its own host at the address of a bridge.
    return isLoopback(request.hostname);
  }
  return isLocal && isLoopback(request.hostname);
}

export function requireSecureRequest(config: Pick<Config, 'PUBLIC_URL'>, request: FastifyRequest): void {
  if (!isSecureRequest(config, request)) throw refused('needs-https', NEEDS_HTTPS);
}
