import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { type ClubView, isOver } from '../../api/clubs.js';
import { useLanguage, useText } from '../i18n.js';
import { ConfirmButton } from '../ui/confirm-button.js';
import { ActionButton } from '../ui/form.js';
import { EventList } from './event-list.js';
import { type ClubProps, mayManage, Prose } from './parts.js';
import { clubText } from './text.js';

function Weekly({ club, change, weekly }: ClubProps & { weekly: ClubView['weeklies'][number] }): ReactNode {
  const t = useText(clubText);
  const { id, name, localStart, stoppedFor } = weekly;
  // Read and written as UTC, it comes out as it stands on the club's clocks.
  const style = { weekday: 'long', hour: 'numeric', minute: '2-digit', timeZone: 'UTC' } as const;
  const time = new Intl.DateTimeFormat(useLanguage(), style).format(new Date(`${localStart}Z`));
  return (
    <li className="row spread">
      <span>
        <b>
          <bdi>{name}</bdi>
        </b>
        <br />
        <span className="muted small">
          {stoppedFor ? t(stoppedFor) : t('weeklyAt', { time, zone: club.timeZone.replaceAll('_', ' ') })}
        </span>
      </span>
      {mayManage(club) && (
        <span className="row">
          {stoppedFor === 'nobody-came' && (
            <ActionButton onClick={() => change(`POST /events/${id}/weekly`)}>{t('resume')}</ActionButton>
          )}
          <ConfirmButton
            className="button compact"
            label={t('stop')}
            warning={t('stopMeans')}
            onConfirm={() => change(`DELETE /weeklies/${id}`)}
          />
        </span>
      )}
    </li>
  );
}

export function Events(props: ClubProps): ReactNode {
  const { club } = props;
  const t = useText(clubText);
  const [coming, past] = [club.events.filter((event) => !isOver(event)), club.events.filter(isOver)];
  const path = `/clubs/${club.id}`;
  return (
    <>
      <Prose>{club.description}</Prose>
      {mayManage(club) && (
        <p className="row">
          {club.isActive && (
            <Link className="button primary" href={`${path}/new`}>
              {t('newEvent')}
            </Link>
          )}
          <Link className="button" href={`${path}/members`}>
            {t('invitePeople')}
          </Link>
          {club.isActive && club.latestEvent && (
            <Link className="button" href={`${path}/new?like=${club.latestEvent}`}>
              {t('copyLast')}
            </Link>
          )}
        </p>
      )}
      {!club.role && <p className="muted small">{t('howToJoin')}</p>}
      <section className="stack tight">
        <h2>{t('coming')}</h2>
        {coming.length === 0 && <p className="empty-list">{t('nothingComing')}</p>}
        <EventList {...props} events={coming.toReversed()} />
      </section>
      {club.weeklies.length > 0 && (
        <section className="stack tight">
          <h2>{t('weeklies')}</h2>
          <ul className="club-rows">
            {club.weeklies.map((weekly) => (
              <Weekly key={weekly.id} {...props} weekly={weekly} />
            ))}
          </ul>
        </section>
      )}
      {past.length > 0 && (
        <section className="stack tight">
          <h2>{t('past')}</h2>
          <EventList {...props} events={past} />
        </section>
      )}
      {club.seasons.some(({ closedAt }) => closedAt) && <Link href={`${path}/table`}>{t('earlier')}</Link>}
    </>
  );
}
