import type { ReactNode } from 'react';
import { Link } from 'wouter';
import type { Lobby } from '../../api/lobby.js';
import { useText } from '../i18n.js';
import { MatchRow } from './match-row.js';
import { lobbyText } from './text.js';

/** How many are here, and the tournaments that can be entered or followed. */
export function Activity({ waiting, playing, tournaments }: Lobby): ReactNode {
  const t = useText(lobbyText);
  return (
    <>
      <p className="activity">{t('activity', { waiting, playing })}</p>
      <ul className="match-list">
        {tournaments.map(({ id, name, stage }) => (
          <li key={id}>
            <Link href={`/t/${id}`} className="match-row">
              <bdi className="tournament-name">{t('tournament', { name })}</bdi>
              <span className="badge" data-tone="good">
                {t(stage)}
              </span>
            </Link>
          </li>
        ))}
      </ul>
    </>
  );
}

export function RunningMatches({ running }: Lobby): ReactNode {
  const t = useText(lobbyText);
  if (running.length === 0) return null;
  return (
    <section className="stack tight">
      <h2>{t('runningMatches')}</h2>
      <ul className="match-list">
        {running.map((match) => (
          <MatchRow key={match.id} match={match} status={t('watch')} tone="info" />
        ))}
      </ul>
    </section>
  );
}
