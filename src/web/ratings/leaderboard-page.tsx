import { type ReactNode, useState } from 'react';
import { Link, useLocation } from 'wouter';
import type { Leaderboard } from '../../api/ratings.js';
import type { PublicMember } from '../../game/protocol/index.js';
import { LIMITS } from '../../game/protocol/limits.js';
import { VARIANTS } from '../../game/rules/index.js';
import { profilePath } from '../accounts/session.js';
import { useText } from '../i18n.js';
import { useMatchOptions } from '../lobby/match-options.js';
import { lobbyText } from '../lobby/text.js';
import { Choice, TextField } from '../ui/fields.js';
import { Form } from '../ui/form.js';
import { getJson } from '../ui/get-json.js';
import { ErrorNotice } from '../ui/notice.js';
import { PageHeading } from '../ui/page-heading.js';
import { uiText } from '../ui/text.js';
import { useJson } from '../ui/use-json.js';
import { wholePoints } from './points.js';
import { ratingText } from './text.js';

const MATCHES_TO_SETTLE = 25;

function FindMember(): ReactNode {
  const t = useText(ratingText);
  const [, navigate] = useLocation();
  const [name, setName] = useState('');
  const open = async (): Promise<void> =>
    navigate(profilePath((await getJson<PublicMember>(`/members?${new URLSearchParams({ name })}`)).number));
  return (
    <Form action={t('open')} onSubmit={open}>
      <TextField label={t('find')} required maxLength={LIMITS.nameLength} value={name} onChange={setName} />
    </Form>
  );
}

export default function LeaderboardPage(): ReactNode {
  const [t, ui, lobby] = [useText(ratingText), useText(uiText), useText(lobbyText)];
  const [variant, setVariant] = useState(useMatchOptions.getState().variant);
  const { data, error } = useJson<Leaderboard>(`/ratings/${variant}/leaders`);
  return (
    <div className="page narrow">
      <PageHeading title={t('title')} lead={t('lead', { matches: MATCHES_TO_SETTLE })} />
      <Choice
        label={lobby('variant')}
        options={VARIANTS}
        value={variant}
        labelOf={ui}
        onChange={setVariant}
      />
      <ErrorNotice error={error} />
      {data?.leaders.length === 0 && <p className="empty-list">{t('nobody')}</p>}
      {!!data?.leaders.length && (
        <table className="standings">
          <thead>
            <tr>
              <th>{t('place')}</th>
              <th className="who">{t('member')}</th>
              <th>{t('rating')}</th>
              <th>{t('record')}</th>
            </tr>
          </thead>
          <tbody>
            {data.leaders.map(({ member, name, rating, played, won }, index) => (
              <tr key={member}>
                <td>{index + 1}</td>
                <td className="who">
                  <Link href={profilePath(member)}>
                    <bdi>{name}</bdi>
                  </Link>
                </td>
                <td>
                  <b>{wholePoints(rating)}</b>
                </td>
                <td>{`${won}–${played - won}`}</td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
      <p className="muted small">
        {t('recompute')} <code>fairgammon ratings check --url {location.origin}</code>
      </p>
      <div className="card">
        <FindMember />
      </div>
    </div>
  );
}
