import type { SWRResponse } from 'swr';
import type { Lobby } from '../../api/lobby.js';
import type { MatchSummary } from '../../game/protocol/index.js';
import { useLive } from '../news/use-live.js';
import { heldSeats } from '../online/seats.js';
import { getJson } from '../ui/get-json.js';

/** The player's own matches have a list of their own. */
async function readLobby(): Promise<Lobby> {
  const [lobby, held] = await Promise.all([getJson<Lobby>('/lobby'), heldSeats()]);
  const isOthers = (match: MatchSummary): boolean => !held.some(({ id }) => id === match.id);
  return { ...lobby, open: lobby.open.filter(isOthers), running: lobby.running.filter(isOthers) };
}

export type LiveLobby = SWRResponse<Lobby>;

/** Each use reads it again on every change, so a page asks once and hands it down. */
export function useLobby(): LiveLobby {
  return useLive('lobby', readLobby, ['lobby', 'tournaments']);
}
