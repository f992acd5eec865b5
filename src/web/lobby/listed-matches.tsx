import type { ReactNode } from 'react';
import type { SWRResponse } from 'swr';
import type { MatchSummary } from '../../game/protocol/index.js';
import { useText } from '../i18n.js';
import { useLive } from '../news/use-live.js';
import { heldSeats } from '../online/seats.js';
import { getJson } from '../ui/get-json.js';
import { MatchRow } from './match-row.js';
import { lobbyText } from './text.js';

type ListedState = 'waiting' | 'playing';

/** The player's own matches have a list of their own. */
async function othersMatches(state: ListedState): Promise<MatchSummary[]> {
  const [{ matches }, held] = await Promise.all([
    getJson<{ matches: MatchSummary[] }>(`/matches?state=${state}`),
    heldSeats(),
  ]);
  return matches.filter((match) => !held.some(({ id }) => id === match.id));
}

export function useListedMatches(state: ListedState): SWRResponse<MatchSummary[]> {
  return useLive(['matches', state], () => othersMatches(state), ['lobby']);
}

export function RunningMatches(): ReactNode {
  const t = useText(lobbyText);
  const { data: matches } = useListedMatches('playing');
  if (!matches?.length) return null;
  return (
    <section className="stack tight">
      <h2>{t('runningMatches')}</h2>
      <ul className="match-list">
        {matches.map((match) => (
          <MatchRow key={match.id} match={match} status={t('watch')} tone="info" />
        ))}
      </ul>
    </section>
  );
}
