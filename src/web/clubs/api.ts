import type { SWRResponse } from 'swr';
import { clubRefusalText } from '../../api/club-refusals.js';
import { useMe } from '../accounts/session.js';
import { useLive } from '../news/use-live.js';
import { withReason } from '../ui/error-text.js';
import { sendJson } from '../ui/get-json.js';

/** `route` is such as `POST /clubs`. A refusal is told in the user's language. */
export function ask<Answer>(route: string, body?: object): Promise<Answer> {
  return sendJson<Answer>(route, body).catch((error) => {
    throw Object.assign(withReason(error, clubRefusalText) as Error, { retryable: error.retryable });
  });
}

/** What a club shows depends on who asks, so it is read again when somebody signs in. */
export function useClubAnswer<Answer>(path: string | false, topics: readonly string[]): SWRResponse<Answer> {
  const member = useMe()?.number;
  return useLive(path && [path, member], () => ask<Answer>(`GET ${path}`), topics);
}
