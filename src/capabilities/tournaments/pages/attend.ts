import { useState } from 'react';
import useSWR, { type SWRResponse } from 'swr';
import { KEEP_FRESH } from '../../../web/lobby/refresh.js';
import { sendJson } from '../../../web/ui/get-json.js';
import { randomHex } from '../../../web/ui/random-hex.js';
import { ATTEND_EVERY_MS, type Attending } from '../protocol.js';

/** What this device brings to a tournament, and what it holds the server to. */
export interface Badge {
  readonly version: 1;
  readonly token: string;
  readonly randomness: string;
  /** As first seen, before the randomness was sent. */
  readonly commitment?: string;
}

export function badgeOf(tournament: string, change?: Partial<Badge>): Badge {
  const key = `fairgammon-tournament:${tournament}`;
  const kept = JSON.parse(localStorage.getItem(key) ?? '{}');
  const badge: Badge = { version: 1, token: randomHex(24), randomness: randomHex(32), ...kept, ...change };
  localStorage.setItem(key, JSON.stringify(badge));
  return badge;
}

export const LIVE = { ...KEEP_FRESH, refreshInterval: ATTEND_EVERY_MS, refreshWhenHidden: true };

/** The randomness leaves the device only once the commitment is kept. */
export function useAttending(tournament: string | undefined, ready: boolean): SWRResponse<Attending> {
  const attend = (id: string): Promise<Attending> => {
    const { token, randomness, commitment } = badgeOf(id);
    return sendJson(`POST /tournaments/${id}/attend`, { token, ready, randomness: commitment && randomness });
  };
  // A key of this visit's own: an answer from before the last match would send the player back to it.
  const [visit] = useState(() => randomHex(4));
  return useSWR(tournament ? [tournament, visit] : null, ([id]) => attend(id), LIVE);
}
