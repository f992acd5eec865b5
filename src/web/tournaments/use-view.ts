import type { SWRResponse } from 'swr';
import type { TournamentView } from '../../api/tournaments.js';
import { hex32Schema } from '../../game/protocol/values.js';
import { useLive, useNews } from '../news/use-live.js';
import { forgetSecretsInAddress, secretsInAddress } from '../online/links.js';
import { getJson } from '../ui/get-json.js';
import { badgeOf, witness } from './attend.js';

const SCORES_FOLLOWED = 32;

export interface LiveView extends TournamentView {
  /** The server's time less the device's. It is taken as the answer comes, since a cached view may be an hour old. */
  readonly skew: number;
}

/** Takes what a guest's own link brings, and keeps what is seen for the first time. */
function meet(view: TournamentView): void {
  const { token } = secretsInAddress();
  const { data: randomness } = hex32Schema.safeParse(
    new URLSearchParams(location.hash.slice(1)).get('randomness'),
  );
  badgeOf(view.id, witness(view).seen);
  if (!token || location.pathname !== `/t/${view.id}`) return;
  if (token !== badgeOf(view.id).token)
    badgeOf(view.id, {
      token,
      entrant: undefined,
      checkedIn: undefined,
      isShared: !!randomness,
      ...(randomness && { randomness }),
    });
  forgetSecretsInAddress();
}

/** The tournament hears of a match only at its start and its end. In a large hall most scores wait for that. */
function scoresToFollow(view: TournamentView | undefined): string[] {
  const running = view?.fixtures.filter(({ call }) => call?.match && !call.how) ?? [];
  return running.slice(0, SCORES_FOLLOWED).map(({ call }) => `match:${call?.match}`);
}

/** `query` chooses a part of a long schedule. */
export function useView(id: string, query: string): SWRResponse<LiveView> {
  const path = `/tournaments/${encodeURIComponent(id)}${query}`;
  const read = async (): Promise<LiveView> => {
    const view = await getJson<TournamentView>(path);
    meet(view);
    return { ...view, skew: view.now - Date.now() };
  };
  const response = useLive(['view', path], read, [`tournament:${id}`, 'notice'], { keepPreviousData: true });
  useNews(scoresToFollow(response.data), () => response.mutate());
  return response;
}
