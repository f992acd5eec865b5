import { type ReactNode, useState } from 'react';
import { useLocation, useSearchParams } from 'wouter';
import type { ClubView } from '../../api/clubs.js';
import type { NewTournament, TournamentView } from '../../api/tournaments.js';
import type { Terms } from '../../game/tournament/events.js';
import { useText } from '../i18n.js';
import { organiserText } from '../tournaments/organiser-text.js';
import { TermsForm } from '../tournaments/terms-form.js';
import { Toggle } from '../ui/fields.js';
import { NotFound } from '../ui/not-found.js';
import { Loading } from '../ui/notice.js';
import { PageHeading } from '../ui/page-heading.js';
import { useJson } from '../ui/use-json.js';
import { ask } from './api.js';
import { clubText } from './text.js';

/** The next time that the same weekday and hour come round, on this device's clock. */
function weeksOn(start: number, now: number): number {
  const next = new Date(start);
  do next.setDate(next.getDate() + 7);
  while (next.getTime() <= now);
  return next.getTime();
}

function copyOf({ terms, now }: TournamentView): Terms {
  return { ...terms, startsAt: terms.startsAt && !terms.league ? weeksOn(terms.startsAt, now) : null };
}

/** With `?like=ID`, the form begins with the terms of that event. `?after=ID` is a league's next season. */
export default function NewEventPage({ club }: { club: ClubView }): ReactNode {
  const [t, organiser] = [useText(clubText), useText(organiserText)];
  const [, navigate] = useLocation();
  const [query] = useSearchParams();
  const previous = query.get('after') || undefined;
  const like = previous ?? query.get('like');
  const { data: model, error } = useJson<TournamentView>(
    !!like && `/tournaments/${encodeURIComponent(like)}`,
  );
  const [weekly, setWeekly] = useState(false);
  if (like && !model) return error ? <NotFound error={error} /> : <Loading />;

  const hold = async (asked: NewTournament): Promise<void> => {
    const { id } = await ask<{ id: string }>(`POST /clubs/${club.id}/events`, { ...asked, weekly });
    navigate(`/t/${id}`, { replace: true });
  };
  return (
    <div className="page narrow club">
      <PageHeading
        title={previous ? organiser('nextSeason') : t('newEvent')}
        lead={previous ? organiser('nextSeasonMeans') : club.name}
      />
      <div className="card">
        <TermsForm
          key={like}
          previous={previous}
          initial={model ? copyOf(model) : { listed: club.isPublic }}
          onSubmit={hold}
        >
          {!previous && (
            <div>
              <Toggle label={t('repeat')} checked={weekly} onChange={setWeekly} />
              {weekly && (
                <p className="muted small">
                  {t('repeatMeans', { zone: club.timeZone.replaceAll('_', ' ') })}
                </p>
              )}
            </div>
          )}
        </TermsForm>
      </div>
    </div>
  );
}
