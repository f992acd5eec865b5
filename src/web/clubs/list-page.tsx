import type { ReactNode } from 'react';
import { Link } from 'wouter';
import type { ClubList } from '../../api/clubs.js';
import { useText } from '../i18n.js';
import { ErrorNotice } from '../ui/notice.js';
import { PageHeading } from '../ui/page-heading.js';
import { useClubAnswer } from './api.js';
import { clubText } from './text.js';
import { TournamentTabs } from './tournament-tabs.js';

export function ListPage(): ReactNode {
  const t = useText(clubText);
  const { data, error } = useClubAnswer<ClubList>('/clubs', ['clubs']);
  return (
    <div className="page narrow club">
      <TournamentTabs />
      <PageHeading title={t('clubs')} lead={t('lead')} />
      <ErrorNotice error={error} />
      {data?.mayCreate && (
        <p>
          <Link href="/clubs/new" className="button primary">
            {t('found')}
          </Link>
        </p>
      )}
      {data?.clubs.length === 0 && <p className="empty-list">{t('noClubs')}</p>}
      <ul className="match-list">
        {data?.clubs.map(({ id, name, role }) => (
          <li key={id}>
            <Link href={`/clubs/${id}`} className="match-row">
              <b>
                <bdi>{name}</bdi>
              </b>
              {role && (
                <span className="badge" data-tone="good">
                  {t(role)}
                </span>
              )}
            </Link>
          </li>
        ))}
      </ul>
      {data && !data.mayCreate && <p className="muted small">{t('whoFounds')}</p>}
    </div>
  );
}
