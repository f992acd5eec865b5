import { useEffect, useEffectEvent } from 'react';
import useSWR, { type Key, type SWRConfiguration, type SWRResponse } from 'swr';
import type { Watch } from '../../api/news.js';
import { coalesced } from '../../platform/coalesced.js';
import { getJson } from '../ui/get-json.js';
import { follow } from './stream.js';

const RETRY_MS = 3000;

/** With `revalidateOnFocus`, SWR would not try again after a failure in a hidden tab. */
const MENDS_ITSELF: SWRConfiguration = {
  dedupingInterval: 0,
  revalidateOnFocus: false,
  onErrorRetry: (error, _key, _config, again) => error.retryable !== false && setTimeout(again, RETRY_MS),
};

/** A topic alone stands for a watch with nothing more to say. */
type Watched = readonly (Watch | string)[];

export function useNews(watched: Watched, onChange: () => unknown): void {
  const changed = useEffectEvent(onChange);
  const json = JSON.stringify(watched.map((one) => (typeof one === 'string' ? { topic: one } : one)));
  useEffect(() => {
    // SWR drops an answer that a later read has overtaken, so a page that heard news faster than a busy server
    // answered would otherwise never change.
    const tell = coalesced(changed);
    const stops = (JSON.parse(json) as Watch[]).map((watch) => follow(watch, tell));
    return () => {
      for (const stop of stops) stop();
    };
  }, [json]);
}

/** What `read` gives, read again whenever one of the topics changes. With no key, nothing is read or watched. */
export function useLive<Value>(
  key: Key,
  read: () => Promise<Value>,
  watched: Watched,
  options?: SWRConfiguration<Value>,
): SWRResponse<Value> {
  const response = useSWR<Value>(key, read, { ...MENDS_ITSELF, ...options });
  useNews(key ? watched : [], () => response.mutate());
  return response;
}

/** The same for what a route of the API answers. */
export function useLiveJson<Value>(
  path: string | false | undefined,
  topic: string,
  options?: SWRConfiguration<Value>,
): SWRResponse<Value> {
  return useLive(path, () => getJson<Value>(path || ''), [topic], options);
}
