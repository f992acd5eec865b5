import { clientsClaim, type RouteMatchCallback, type WorkboxPlugin } from 'workbox-core';
import {
  cleanupOutdatedCaches,
  type PrecacheEntry,
  PrecacheFallbackPlugin,
  precacheAndRoute,
} from 'workbox-precaching';
import { registerRoute } from 'workbox-routing';
import { NetworkOnly } from 'workbox-strategies';
import { handleNotifications } from '../push/worker.js';

declare const self: {
  readonly __WB_MANIFEST: PrecacheEntry[];
  skipWaiting(): Promise<void>;
};

/** Addresses that belong to the server: a stored page in their place would hide an outage. */
const SERVER_ONLY = /^\/(api|docs|admin|metrics|healthz|readyz|fairgammon-offline\.html)\b/;
const PATIENCE_SECONDS = 4;

/** A proxy answers for a server that is down. */
const failOnServerError: WorkboxPlugin = {
  async fetchDidSucceed({ response }) {
    if (response.status >= 500) throw new Error(`The server answered with status ${response.status}.`);
    return response;
  },
};

/** A frame is left to the server too, since the stored page has headers that forbid framing. */
const isPageOfApp: RouteMatchCallback = ({ request, url }) =>
  request.mode === 'navigate' && !request.destination.endsWith('frame') && !SERVER_ONLY.test(url.pathname);

// Pages come from the server whenever it answers, so nobody starts on an old version.
registerRoute(
  isPageOfApp,
  new NetworkOnly({
    networkTimeoutSeconds: PATIENCE_SECONDS,
    plugins: [failOnServerError, new PrecacheFallbackPlugin({ fallbackURL: '/index.html' })],
  }),
);
precacheAndRoute(self.__WB_MANIFEST, { cleanURLs: false });
cleanupOutdatedCaches();

handleNotifications();

self.skipWaiting();
clientsClaim();
