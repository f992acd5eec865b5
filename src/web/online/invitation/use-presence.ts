import type { Presence } from '../../../game/protocol/index.js';
import { useLiveJson } from '../../news/use-live.js';

/** Who is at the board of a match that has yet to begin. */
export function usePresence(id: string): Presence | undefined {
  return useLiveJson<Presence>(`/matches/${id}/presence`, `match:${id}`).data;
}
