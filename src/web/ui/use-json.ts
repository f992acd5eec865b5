import useSWR, { type SWRConfiguration, type SWRResponse } from 'swr';
import { getJson } from './get-json.js';

/** What a route of the API answers. With no path, nothing is asked. */
export function useJson<Value>(
  path: string | false | undefined,
  options?: SWRConfiguration,
): SWRResponse<Value> {
  return useSWR<Value>(path || null, getJson, { dedupingInterval: 0, ...options });
}
