import { type ReactNode, useState } from 'react';
import { Link, useLocation } from 'wouter';
import type { Leaderboard } from '../../api/ratings.js';
import type { PublicMember } from '../../game/protocol/index.js';
import { LIMITS } from '../../game/protocol/limits.js';
import { profilePath } from '../accounts/session.js';
import { useText } from '../i18n.js';
import { useMatchOptions } from '../lobby/match-options.js';
import { TextField } from '../ui/fields.js';
import { Form } from '../ui/form.js';
import { getJson } from '../ui/get-json.js';
import { ErrorNotice } from '../ui/notice.js';
import { PageHeading } from '../ui/page-heading.js';
import { Table } from '../ui/table.js';
import { useJson } from '../ui/use-json.js';
import { VariantChoice } from '../ui/variant-choice.js';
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
  const t = useText(ratingText);
  const [variant, setVariant] = useState(useMatchOptions.getState().variant);
  const { data, error } = useJson<Leaderboard>(`/ratings/${variant}/leaders`);
  return (
    <div className="page narrow">
      <PageHeading title={t('title')} lead={t('lead', { matches: MATCHES_TO_SETTLE })} />
      <VariantChoice value={variant} onChange={setVariant} />
      <ErrorNotice error={error} />
      {data?.leaders.length === 0 && <p className="empty-list">{t('nobody')}</p>}
      {!!data?.leaders.length && (
        <Table
          className="standings"
          headings={[t('place'), t('member'), t('rating'), t('record')]}
          nameColumn={1}
        >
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
        </Table>
      )}
      <details className="deeper">
        <summary>{t('recompute')}</summary>
        <code>fairgammon ratings check --url {location.origin}</code>
      </details>
      <div className="card">
        <FindMember />
      </div>
    </div>
  );
}
