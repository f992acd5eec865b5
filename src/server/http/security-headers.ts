import type { IncomingMessage } from 'node:http';
import type { onRequestHookHandler } from 'fastify';
import helmet from 'helmet';
import type { Config } from '../config.js';

/** The table, and the page on which paired players wait for it. */
const FRAMED_PAGES = /^\/[mp]\/[\w-]+(\?|$)/;

function contentPolicy({
  FRAME_ORIGINS,
}: Config): Record<string, (string | ((request: IncomingMessage) => string))[]> {
  const ancestors = FRAME_ORIGINS.join(' ');
  return {
    'default-src': ["'self'"],
    // The computer player is WebAssembly.
    'script-src': ["'self'", "'wasm-unsafe-eval'"],
    'worker-src': ["'self'", 'blob:'],
    'img-src': ["'self'", 'data:', 'blob:'],
    'object-src': ["'none'"],
    'base-uri': ["'none'"],
    'form-action': ["'self'"],
    'frame-ancestors': [({ url = '' }) => (FRAMED_PAGES.test(url) && ancestors) || "'none'"],
  };
}

/** Helmet by itself: its Fastify plugin would build all this again for every request. */
export function securityHeaders(config: Config): onRequestHookHandler {
  const setHeaders = helmet({
    contentSecurityPolicy: { useDefaults: false, directives: contentPolicy(config) },
    // It cannot name another origin, and frame-ancestors has taken its place.
    xFrameOptions: config.FRAME_ORIGINS.length === 0,
    // Browsers complain of these two over plain HTTP, which a LAN uses.
    crossOriginOpenerPolicy: false,
    originAgentCluster: false,
    strictTransportSecurity: config.TLS_CERT !== undefined && { includeSubDomains: false },
  });
  return (request, reply, done) => setHeaders(request.raw, reply.raw, () => done());
}
