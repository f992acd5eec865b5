import './tournament.css';
import { lazy, type ReactNode, useEffect, useState } from 'react';
import { type DefaultParams, Link, useSearchParams } from 'wouter';
import { ClubLink } from '../clubs/club-link.js';
import { useClubOf } from '../clubs/use-club-of.js';
import { useText } from '../i18n.js';
import { QrCode } from '../online/invitation/qr-code.js';
import { ShareLink } from '../online/invitation/share-link.js';
import { secretsInAddress } from '../online/links.js';
import { useDuration } from '../ui/duration.js';
import { Select } from '../ui/fields.js';
import { NotFound } from '../ui/not-found.js';
import { ErrorNotice, Loading, Notice } from '../ui/notice.js';
import { OptionalPart } from '../ui/optional-part.js';
import { PageHeading } from '../ui/page-heading.js';
import { uiText } from '../ui/text.js';
import { ActDialog, type ActOptions } from './act-dialog.js';
import { alarmText } from './alarm-text.js';
import { witness } from './attend.js';
import { Entrants } from './entrants.js';
import { range } from './numbers.js';
import { OrganiserCard } from './organiser-card.js';
import { OwnCard } from './own-card.js';
import { ActLine, type ViewProps } from './parts.js';
import { Proofs } from './proofs.js';
import { Schedule } from './schedule.js';
import { Standings, Winners } from './standings.js';
import { tournamentText } from './text.js';
import { useTimes } from './times.js';
import { useView } from './use-view.js';
import { useWall } from './use-wall.js';

const Season = lazy(async () => ({ default: (await import('./league/season.js')).Season }));
const SeasonRules = lazy(async () => ({ default: (await import('./league/season.js')).SeasonRules }));

const ACTS_ON_WALL = 2;

function Heading({
  view: { id, terms, stage, organiser, isPaused, drawn, league },
  isWall,
}: ViewProps & { isWall: boolean }): ReactNode {
  const [t, ui, time] = [useText(tournamentText), useText(uiText), useTimes()];
  const facts = [
    t(terms.format),
    terms.league && t('season', { number: terms.league.season }),
    ui(terms.variant),
    t('lengths', { lengths: terms.lengths.join(', '), last: terms.lengths.at(-1) ?? 0 }),
    ui('diceNamed', { scheme: terms.dice }),
    terms.rated && ui('rated'),
    t('by', { name: organiser.name }),
  ];
  return (
    <div className="stack tight">
      <PageHeading title={terms.name} lead={facts.filter(Boolean).join(' · ')} />
      <p className="row">
        <span className="badge" data-tone={stage === 'cancelled' ? 'bad' : 'good'}>
          {t(stage)}
        </span>
        {!drawn && terms.startsAt !== null && t('startsAt', { time: time(terms.startsAt) })}
        {league?.next && <Link href={`/t/${league.next}`}>{t('nextSeason')}</Link>}
        <Link className="wall-link" href={isWall ? `/t/${id}` : `/t/${id}?wall`}>
          {t(isWall ? 'leaveWall' : 'wall')}
        </Link>
      </p>
      {isPaused && <Notice tone="warn">{t('isPaused')}</Notice>}
    </div>
  );
}

function Acts({ view: { acts, entrants }, isWall }: ViewProps & { isWall: boolean }): ReactNode {
  const [t, time] = [useText(tournamentText), useTimes()];
  const names = entrants.map(({ name }) => name);
  if (acts.length === 0) return null;
  return (
    <section className="stack tight">
      <h2>{t('acts')}</h2>
      {(isWall ? acts.slice(-ACTS_ON_WALL) : acts).toReversed().map((act) => (
        <p key={act.seq}>
          <span className="muted">{time(act.at)}</span> <ActLine act={act} names={names} />
        </p>
      ))}
    </section>
  );
}

/** A guest's link that is opened over this page changes only the address's fragment, which loads nothing. */
function useOwnLink(): void {
  useEffect(() => {
    const load = (): void => void (secretsInAddress().token && location.reload());
    addEventListener('hashchange', load);
    return () => removeEventListener('hashchange', load);
  }, []);
}

function Tournament({ id }: { id: string }): ReactNode {
  const [t, alarmed, held] = [useText(tournamentText), useText(alarmText), useClubOf(id)];
  const duration = useDuration();
  const isWall = useSearchParams()[0].has('wall');
  const [round, setRound] = useState<number>();
  const [entrant, setEntrant] = useState<number>();
  const [intent, setIntent] = useState<ActOptions>();
  const {
    data: view,
    error,
    mutate,
  } = useView(id, entrant ? `?entrant=${entrant}` : round ? `?round=${round}` : '');
  useWall(isWall);
  useOwnLink();
  if (!view) return error ? <NotFound error={error} /> : <Loading />;
  const { stage, drawn, terms, rounds, league } = view;
  const { alarm } = witness(view);
  const link = `${location.origin}/t/${view.id}`;
  const onIntent = !isWall && stage !== 'cancelled' && held?.mayRun ? setIntent : undefined;
  const refresh = (): Promise<unknown> => mutate();

  return (
    <div className="page tournament" data-wall={isWall}>
      {held?.club && !isWall && <ClubLink club={held.club} />}
      <Heading view={view} isWall={isWall} />
      <ErrorNotice error={error} />
      {onIntent && <OrganiserCard view={view} onIntent={onIntent} onChange={refresh} />}
      {alarm && (
        <Notice tone="bad">
          <b>{alarmed(alarm)}</b> {t('alarmMeans')}
        </Notice>
      )}
      <Winners view={view} />
      {!isWall && !alarm && <OwnCard view={view} isOrganiser={!!onIntent} onChange={refresh} />}
      <div className="tournament-columns">
        <div className="stack">
          {!drawn && <Entrants view={view} />}
          {drawn && league && (
            <OptionalPart>
              <Season
                view={view}
                entrant={entrant}
                isWall={isWall}
                onEntrant={setEntrant}
                onIntent={onIntent}
              />
            </OptionalPart>
          )}
          {!league && !view.isWhole && (
            <Select
              label={t('roundChoice')}
              options={[undefined, ...range(1, rounds)]}
              value={round}
              labelOf={(one) => (one ? String(one) : t(stage))}
              onChange={setRound}
            />
          )}
          {!league && <Schedule view={view} bracket="R" onIntent={onIntent} />}
          <Schedule view={view} bracket="C" onIntent={onIntent} />
        </div>
        <div className="stack">
          {drawn && !league && <Standings view={view} />}
          {!drawn &&
            stage !== 'cancelled' &&
            (isWall ? (
              <QrCode text={link} label={link} />
            ) : (
              <ShareLink link={link} message={t('invite', { name: terms.name })} />
            ))}
          {league ? (
            <OptionalPart>
              <SeasonRules view={view} />
            </OptionalPart>
          ) : (
            <p className="muted small">{t('absence', { time: duration(terms.waitMinutes * 60) })}</p>
          )}
          <Acts view={view} isWall={isWall} />
        </div>
      </div>
      {!isWall && <Proofs view={view} />}
      {intent && (
        <ActDialog
          view={view}
          intent={intent}
          onClose={() => void refresh().then(() => setIntent(undefined))}
        />
      )}
    </div>
  );
}

/** One season links to another, and nothing of the first may stay on the page. */
export default function TournamentPage({ params: { id = '' } }: { params: DefaultParams }): ReactNode {
  return <Tournament key={id} id={id} />;
}
