import { type ReactNode, useState } from 'react';
import { type DefaultParams, Link } from 'wouter';
import type { Played, Profile } from '../../api/accounts.js';
import { useLanguage, useText } from '../i18n.js';
import { MemberRatings } from '../ratings/member-ratings.js';
import { BarChart } from '../ui/bar-chart.js';
import { NotFound } from '../ui/not-found.js';
import { ErrorNotice, Loading } from '../ui/notice.js';
import { PageHeading } from '../ui/page-heading.js';
import { useJson } from '../ui/use-json.js';
import { BlockButton } from './block-button.js';
import { PlayedRow } from './played-row.js';
import { useMe } from './session.js';
import { memberText } from './text.js';

function OwnDice({ dice: { matches, throws, faces, doubles } }: Profile): ReactNode {
  const t = useText(memberText);
  if (throws === 0) return null;
  return (
    <section className="card stack tight">
      <h2>{t('ownDice')}</h2>
      <p>{t('diceOf', { throws, matches, doubles, expected: Math.round(throws / 6) })}</p>
      <BarChart
        title={t('faces')}
        bars={faces.map((observed, index) => ({ label: String(index + 1), observed, expected: throws / 3 }))}
      />
    </section>
  );
}

function Finished({ member }: { member: number }): ReactNode {
  const t = useText(memberText);
  const [before, setBefore] = useState<number | null>(null);
  const { data, error } = useJson<Played>(`/members/${member}/matches${before ? `?before=${before}` : ''}`);
  return (
    <section className="stack tight">
      <h2>{t('finished')}</h2>
      <ErrorNotice error={error} />
      {data?.matches.length === 0 && <p className="empty-list">{t('noMatches')}</p>}
      <ul className="match-list">
        {data?.matches.map((match) => (
          <PlayedRow key={`${match.id} ${match.seat}`} match={match} />
        ))}
      </ul>
      {data?.next && (
        <button type="button" className="button quiet compact" onClick={() => setBefore(data.next)}>
          {t('older')}
        </button>
      )}
    </section>
  );
}

export default function ProfilePage({ params }: { params: DefaultParams }): ReactNode {
  const t = useText(memberText);
  const me = useMe();
  const dates = new Intl.DateTimeFormat(useLanguage(), { dateStyle: 'long' });
  const { data: profile, error } = useJson<Profile>(`/members/${encodeURIComponent(params.number ?? '')}`);
  if (!profile) return error ? <NotFound error={error} /> : <Loading />;
  const { number, name, since } = profile;
  return (
    <div key={number} className="page narrow">
      <PageHeading
        title={name}
        lead={t('since', { number: String(number), date: dates.format(new Date(since)) })}
      />
      {me && me.number !== number && (
        <div className="row">
          <Link className="button primary" href={`/challenges?${new URLSearchParams({ name })}`}>
            {t('challenge')}
          </Link>
          <BlockButton member={number} />
        </div>
      )}
      <MemberRatings member={number} />
      <OwnDice {...profile} />
      <Finished member={number} />
    </div>
  );
}
