import type { SWRResponse } from 'swr';
import { KEEP_FRESH } from '../../../web/lobby/refresh.js';
import { useJson } from '../../../web/ui/use-json.js';
import type { Challenge } from '../protocol.js';

export function useChallenges(isWanted: boolean): SWRResponse<{ challenges: Challenge[] }> {
  return useJson(isWanted && '/challenges', { ...KEEP_FRESH, refreshWhenHidden: true });
}
