import type { ReactNode } from 'react';
import useSWR from 'swr';
import type { MatchSummary } from '../../game/protocol/index.js';
import { useText } from '../i18n.js';
import { heldSeats } from '../online/seats.js';
import { getJson } from '../ui/get-json.js';
import { ErrorNotice } from '../ui/notice.js';
import { MatchRow } from './match-row.js';
import { KEEP_FRESH } from './refresh.js';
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

export function ListedMatches({ state }: { state: ListedState }): ReactNode {
  const t = useText(lobbyText);
  const { data: matches, error } = useSWR(['matches', state], () => othersMatches(state), KEEP_FRESH);
  const isOpen = state === 'waiting';
  if (!isOpen && !matches?.length) return null;
  return (
    <section className="stack tight">
      <h2>{t(isOpen ? 'openMatches' : 'runningMatches')}</h2>
      {isOpen && <ErrorNotice error={error} />}
      {matches?.length === 0 && !error && <p className="empty-list">{t('noOpenMatches')}</p>}
      <ul className="match-list">
        {matches?.map((match) => (
          <MatchRow
            key={match.id}
            match={match}
            status={t(isOpen ? 'join' : 'watch')}
            tone={isOpen ? 'good' : 'info'}
          />
        ))}
      </ul>
    </section>
  );
}
