import type { ReactNode } from 'react';
import { Redirect, useLocation, useSearchParams } from 'wouter';
import type { NewTournament, TournamentView } from '../../api/tournaments.js';
import { useClubOf } from '../clubs/use-club-of.js';
import { useText } from '../i18n.js';
import { sendJson } from '../ui/get-json.js';
import { NotFound } from '../ui/not-found.js';
import { Loading } from '../ui/notice.js';
import { PageHeading } from '../ui/page-heading.js';
import { useJson } from '../ui/use-json.js';
import { organiserText } from './organiser-text.js';
import { TermsForm } from './terms-form.js';
import { tournamentText } from './text.js';

/** With `?after=ID`, the next season of that league. */
export default function NewPage(): ReactNode {
  const [t, named] = [useText(organiserText), useText(tournamentText)];
  const [, navigate] = useLocation();
  const previous = useSearchParams()[0].get('after') || undefined;
  const { data: before, error } = useJson<TournamentView>(
    previous && `/tournaments/${encodeURIComponent(previous)}`,
  );
  const held = useClubOf(previous);
  if (held?.club) return <Redirect href={`/clubs/${held.club.id}/new?after=${previous}`} replace />;
  if (previous && !(before && held)) return error ? <NotFound error={error} /> : <Loading />;
  const create = async (asked: NewTournament): Promise<void> =>
    navigate(`/t/${(await sendJson<{ id: string }>('POST /tournaments', asked)).id}`);
  return (
    <div className="page narrow">
      <PageHeading
        title={t(previous ? 'nextSeason' : 'newTournament')}
        lead={previous ? t('nextSeasonMeans') : named('lead')}
      />
      <div className="card">
        <TermsForm
          key={previous}
          initial={before && { ...before.terms, startsAt: null }}
          previous={previous}
          onSubmit={create}
        />
      </div>
    </div>
  );
}
