import type { ReactNode } from 'react';
import { Link } from 'wouter';
import type { Wish } from '../../api/matchmaking.js';
import { useText } from '../i18n.js';
import { useSearch } from '../matchmaking/search.js';
import { ErrorNotice } from '../ui/notice.js';
import { useIsMember } from '../ui/site.js';
import { uiText } from '../ui/text.js';
import { MatchRow } from './match-row.js';
import { lobbyText } from './text.js';
import { type LiveLobby, useLobby } from './use-lobby.js';

function queryOf({ variant, length, rated }: Wish): string {
  return `variant=${variant}&length=${length}&rated=${rated}`;
}

/** Everybody else who waits for an opponent: in the queue, or at a table of their own. */
export function OpenTableList({ lobby: { data, error } }: { lobby: LiveLobby }): ReactNode {
  const [t, ui] = [useText(lobbyText), useText(uiText)];
  const [own, isMember] = [useSearch(({ wish }) => wish), useIsMember()];
  const tables = data?.open;
  const sought = data?.sought.filter(
    (wish) => (isMember || !wish.rated) && (!own || queryOf(own) !== queryOf(wish)),
  );
  return (
    <section className="stack tight">
      <h2>{t('openMatches')}</h2>
      <ErrorNotice error={error} />
      {tables?.length === 0 && sought?.length === 0 && !error && (
        <p className="empty-list">{t('noOpenMatches')}</p>
      )}
      <ul className="match-list">
        {sought?.map((wish) => (
          <li key={queryOf(wish)}>
            <Link href={`/play?start&${queryOf(wish)}`} className="match-row">
              <span className="match-players">{t('seekers', { count: wish.count })}</span>
              <span className="muted small">
                {[
                  ui(wish.variant),
                  ui('points', { count: wish.length }),
                  ...(wish.rated ? [ui('rated')] : []),
                ].join(' · ')}
              </span>
              <span className="badge" data-tone="good">
                {t('join')}
              </span>
            </Link>
          </li>
        ))}
        {tables?.map((match) => (
          <MatchRow key={match.id} match={match} status={t('join')} tone="good" />
        ))}
      </ul>
    </section>
  );
}

/** For a page that shows nothing else of the lobby. */
export function OpenTables(): ReactNode {
  return <OpenTableList lobby={useLobby()} />;
}
