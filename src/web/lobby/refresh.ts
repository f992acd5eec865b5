import type { SWRConfiguration } from 'swr';

const REFRESH_MS = 4000;

/** Asks again at one steady pace, after a failure too, so that a list mends soon after the server does. */
export const KEEP_FRESH: SWRConfiguration = {
  refreshInterval: REFRESH_MS,
  dedupingInterval: 0,
  onErrorRetry: (_error, _key, _config, revalidate) => setTimeout(revalidate, REFRESH_MS),
};
