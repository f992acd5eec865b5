import { useState } from 'react';
import type { SWRResponse } from 'swr';
import type { Attending, TournamentView } from '../../api/tournaments.js';
import { type DrawAlarm, drawAlarm, type Seen, see } from '../../sdk/tournament-witness.js';
import { useLive } from '../news/use-live.js';
import { sendJson } from '../ui/get-json.js';
import { randomHex } from '../ui/random-hex.js';

/** What this device brings to a tournament, and what it holds the server to. */
export interface Badge extends Partial<Seen> {
  readonly version: 1;
  readonly token: string;
  readonly randomness: string;
  /** Every device with this token has this randomness too, since a guest's own link carries both. */
  readonly isShared?: boolean;
  /** As the server last said: who this device is, and whom it has checked in with this randomness. */
  readonly entrant?: number;
  readonly checkedIn?: number;
}

export function badgeOf(tournament: string, change?: Partial<Badge>): Badge {
  const key = `fairgammon-tournament:${tournament}`;
  const kept = JSON.parse(localStorage.getItem(key) ?? 'null');
  const fresh = { version: 1, token: randomHex(24), randomness: randomHex(32), isShared: true };
  const badge: Badge = { ...(kept ?? fresh), ...change };
  localStorage.setItem(key, JSON.stringify(badge));
  return badge;
}

export function witness(view: TournamentView): { seen: Seen; alarm: DrawAlarm | undefined } {
  const badge = badgeOf(view.id);
  const { entrant = 0, checkedIn, isShared, randomness } = badge;
  const own = view.entrants[entrant - 1];
  // A league's draw also takes those who have not checked in.
  const isGuestInDraw = view.drawn?.order.includes(entrant) && !own?.member && own?.randomness;
  // A place that was handed back may have been checked in with the new link, which has other randomness.
  const wasHandedBack = view.acts.some((act) => act.type === 'handed-back' && act.entrant === entrant);
  const isOwed = checkedIn === entrant || (isShared && isGuestInDraw && !wasHandedBack);
  const seen = see(badge, view);
  return {
    seen,
    alarm: drawAlarm(seen, view, isOwed ? { entrant, sent: new Set([randomness]) } : undefined),
  };
}

/** The randomness leaves the device only once the commitment and the seeds are kept. */
export function useAttending(tournament: string | undefined, ready: boolean): SWRResponse<Attending> {
  const attend = async (id: string): Promise<Attending> => {
    const { token, randomness, namedSeeds } = badgeOf(id);
    const body = { token, ready, randomness: namedSeeds && randomness };
    const answer = await sendJson<Attending>(`POST /tournaments/${id}/attend`, body);
    const { entrant, tookRandomness } = answer;
    if (entrant) badgeOf(id, { entrant, ...(tookRandomness && { checkedIn: entrant }) });
    return answer;
  };
  // A key of this visit's own: an answer from before the last match would send the player back to it.
  const [visit] = useState(() => randomHex(4));
  const id = tournament ?? '';
  // With the token, the server checks the player in for each match for as long as this page is open.
  const watch = { topic: `tournament:${id}`, ready, token: tournament && badgeOf(id).token };
  return useLive(tournament && [tournament, visit], () => attend(id), [watch]);
}
