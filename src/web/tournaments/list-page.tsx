import '../lobby/lobby.css';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import type { TournamentList } from '../../api/tournaments.js';
import { TournamentTabs } from '../clubs/tournament-tabs.js';
import { useLanguage, useText } from '../i18n.js';
import { useLiveJson } from '../news/use-live.js';
import { ErrorNotice } from '../ui/notice.js';
import { PageHeading } from '../ui/page-heading.js';
import { tournamentText } from './text.js';

export default function ListPage(): ReactNode {
  const t = useText(tournamentText);
  const dates = new Intl.DateTimeFormat(useLanguage(), { dateStyle: 'long' });
  const { data, error } = useLiveJson<TournamentList>('/tournaments', 'tournaments');
  return (
    <div className="page narrow">
      <TournamentTabs />
      <PageHeading title={t('tournaments')} lead={t('lead')} />
      <ErrorNotice error={error} />
      {data?.mayCreate && (
        <p>
          <Link href="/tournaments/new" className="button primary">
            {t('create')}
          </Link>
        </p>
      )}
      {data?.tournaments.length === 0 && <p className="empty-list">{t('none')}</p>}
      <ul className="match-list">
        {data?.tournaments.map(({ id, name, stage, createdAt }) => (
          <li key={id}>
            <Link href={`/t/${id}`} className="match-row">
              <span className="match-players">
                <bdi>{name}</bdi>
              </span>
              <span className="muted small">{dates.format(new Date(createdAt))}</span>
              <span
                className="badge"
                data-tone={stage === 'finished' || stage === 'cancelled' ? 'info' : 'good'}
              >
                {t(stage)}
              </span>
            </Link>
          </li>
        ))}
      </ul>
      {data && !data.mayCreate && <p className="muted small">{t('whoCreates')}</p>}
    </div>
  );
}
