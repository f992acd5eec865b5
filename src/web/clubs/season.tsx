import { type ReactNode, useState } from 'react';
import { CLUB_LIMITS, type SeasonTable } from '../../api/clubs.js';
import { useMe } from '../accounts/session.js';
import { useText } from '../i18n.js';
import { ConfirmButton } from '../ui/confirm-button.js';
import { Select, TextField } from '../ui/fields.js';
import { Form } from '../ui/form.js';
import { ErrorNotice, Loading } from '../ui/notice.js';
import { Table } from '../ui/table.js';
import { useClubAnswer } from './api.js';
import { EventList } from './event-list.js';
import { type ClubProps, MemberLink, mayManage } from './parts.js';
import { clubText } from './text.js';

/** An event may end, and a result of one that has ended may be corrected. */
const EVENTS_FOLLOWED = 40;

function Rows({ rows }: Pick<SeasonTable, 'rows'>): ReactNode {
  const [t, me] = [useText(clubText), useMe()];
  if (rows.length === 0) return <p className="empty-list">{t('noScores')}</p>;
  const placeHeading = <abbr title={t('place')}>#</abbr>;
  return (
    <Table
      className="standings"
      headings={[placeHeading, t('player'), t('points'), t('won'), t('played')]}
      nameColumn={1}
    >
      {rows.map(({ place, member, name, points, won, events }) => (
        <tr key={member} aria-current={member === me?.number}>
          <td>{place}</td>
          <td className="who">
            <MemberLink member={{ number: member, name }} />
          </td>
          <td>
            <b>{points}</b>
          </td>
          <td>{won}</td>
          <td>{events}</td>
        </tr>
      ))}
    </Table>
  );
}

function NextSeason({ onStart }: { onStart(name: string): Promise<unknown> }): ReactNode {
  const t = useText(clubText);
  const [name, setName] = useState('');
  return (
    <div className="card">
      <Form action={t('startSeason')} onSubmit={() => onStart(name)}>
        <p>{t('noSeason')}</p>
        <TextField
          label={t('seasonName')}
          required
          maxLength={CLUB_LIMITS.nameLength}
          value={name}
          onChange={setName}
        />
      </Form>
    </div>
  );
}

export function Season(props: ClubProps): ReactNode {
  const { club, change } = props;
  const t = useText(clubText);
  const [chosen, setChosen] = useState<number>();
  const [latest] = club.seasons;
  const number = chosen ?? latest?.number;
  const path = `/clubs/${club.id}/seasons/${number}`;
  const followed = club.events.slice(0, EVENTS_FOLLOWED).map(({ id }) => `event:${id}`);
  const { data: table, error } = useClubAnswer<SeasonTable>(path, [`club:${club.id}`, ...followed]);
  const title = (wanted: number | undefined): string => {
    const { name = '', closedAt } = club.seasons.find((season) => season.number === wanted) ?? {};
    return t(closedAt ? 'closedSeason' : 'openSeason', { name });
  };
  return (
    <>
      {mayManage(club) && latest?.closedAt && (
        <NextSeason onStart={(name) => change('POST /seasons', { name }).then(() => setChosen(undefined))} />
      )}
      <section className="stack tight">
        {club.seasons.length > 1 ? (
          <Select
            label={t('season')}
            options={club.seasons.map((season) => season.number)}
            value={number}
            labelOf={title}
            onChange={setChosen}
          />
        ) : (
          <h2>{title(number)}</h2>
        )}
        <ErrorNotice error={error} />
        {table ? <Rows rows={table.rows} /> : !error && <Loading />}
        <p className="muted small">{t('scoring')}</p>
        <div className="row">
          {!!table?.rows.length && (
            <a className="button compact" href={`/api/v1${path}/table.csv`} download>
              {t('csv')}
            </a>
          )}
          {mayManage(club) && table?.closedAt === null && (
            <ConfirmButton
              className="button compact"
              label={t('closeSeason')}
              warning={t('closeMeans')}
              onConfirm={() => change(`POST /seasons/${number}/close`)}
            />
          )}
        </div>
      </section>
      {!!table?.events.length && (
        <section className="stack tight">
          <h2>{t('seasonEvents')}</h2>
          <EventList {...props} events={table.events} />
        </section>
      )}
    </>
  );
}
