import type { SWRResponse } from 'swr';
import type { Challenge } from '../../api/matchmaking.js';
import { KEEP_FRESH } from '../lobby/refresh.js';
import { useJson } from '../ui/use-json.js';

export function useChallenges(isWanted: boolean): SWRResponse<{ challenges: Challenge[] }> {
  return useJson(isWanted && '/challenges', { ...KEEP_FRESH, refreshWhenHidden: true });
}
