import { Ellipsis } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { type ClubEventView, isOver } from '../../api/clubs.js';
import { useLanguage, useText } from '../i18n.js';
import { tournamentText } from '../tournaments/text.js';
import { DialogButton } from '../ui/dialog.js';
import { ActionButton } from '../ui/form.js';
import { type ClubProps, mayManage } from './parts.js';
import { clubText } from './text.js';

function EventActions({
  club,
  change,
  event,
  close,
}: ClubProps & { event: ClubEventView; close(): void }): ReactNode {
  const t = useText(clubText);
  const { id, counts, format, startsAt, weekly } = event;
  const isInClosedSeason = !club.events.some((other) => other.id === id);
  const repeats = club.weeklies.some((series) => series.id === weekly && !series.stoppedFor);
  return (
    <>
      <Link className="button" href={`/clubs/${club.id}/new?like=${id}`}>
        {t('copy')}
      </Link>
      {startsAt !== null && format !== 'league' && !repeats && (
        <ActionButton className="button" onClick={() => change(`POST /events/${id}/weekly`).then(close)}>
          {t('repeat')}
        </ActionButton>
      )}
      {!isInClosedSeason && (
        <ActionButton
          className="button"
          onClick={() => change(`POST /events/${id}`, { counts: !counts }).then(close)}
        >
          {t(counts ? 'leaveOut' : 'countIn')}
        </ActionButton>
      )}
    </>
  );
}

/** Times are the reader's own. */
export function EventList({ events, ...props }: ClubProps & { events: readonly ClubEventView[] }): ReactNode {
  const [t, named, language] = [useText(clubText), useText(tournamentText), useLanguage()];
  const day = { weekday: 'short', day: 'numeric', month: 'short', year: 'numeric' } as const;
  const dates = new Intl.DateTimeFormat(language, day);
  const times = new Intl.DateTimeFormat(language, { ...day, hour: 'numeric', minute: '2-digit' });
  return (
    <ul className="match-list">
      {events.map((event) => {
        const { id, name, format, stage, startsAt, createdAt, counts } = event;
        const when = startsAt === null ? dates.format(createdAt) : times.format(startsAt);
        const facts = [when, named(format), !counts && t('uncounted')];
        return (
          <li key={id}>
            <Link href={`/t/${id}`} className="match-row">
              <b>
                <bdi>{name}</bdi>
              </b>
              <span className="muted small">{facts.filter(Boolean).join(' · ')}</span>
              <span className="badge" data-tone={isOver(event) ? 'info' : 'good'}>
                {named(stage)}
              </span>
            </Link>
            {mayManage(props.club) && (
              <DialogButton icon={Ellipsis} isBare label={t('actionsFor', { name })} title={name}>
                {(close) => <EventActions {...props} event={event} close={close} />}
              </DialogButton>
            )}
          </li>
        );
      })}
    </ul>
  );
}
