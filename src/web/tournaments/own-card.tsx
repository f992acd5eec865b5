import { lazy, type ReactNode, useEffect, useEffectEvent } from 'react';
import { useLocation } from 'wouter';
import { type Attending, CELLS } from '../../api/tournaments.js';
import { opponentOf } from '../../game/rules/index.js';
import { noteTerms } from '../../sdk/noted-terms.js';
import { agreedFor, isInDraw } from '../../sdk/tournament-witness.js';
import { useText } from '../i18n.js';
import { matchPath } from '../online/links.js';
import { takeSeat } from '../online/seats.js';
import { CallMe } from '../push/call-me.js';
import { Stakes } from '../ratings/stakes.js';
import { useAlert } from '../table/use-alert.js';
import { useWakeLock } from '../table/use-wake-lock.js';
import { ConfirmButton } from '../ui/confirm-button.js';
import { CopyButton } from '../ui/copy-button.js';
import { ActionButton } from '../ui/form.js';
import { formatClock } from '../ui/format-clock.js';
import { ErrorNotice, Loading, Notice } from '../ui/notice.js';
import { OptionalPart } from '../ui/optional-part.js';
import { useAction } from '../ui/use-action.js';
import { useNow } from '../ui/use-now.js';
import { badgeOf, useAttending, witness } from './attend.js';
import { EntryForm } from './entry-form.js';
import { type Entrant, nameIn, type ViewProps } from './parts.js';
import { post } from './post.js';
import { tournamentText } from './text.js';
import { useTimes } from './times.js';

const Agenda = lazy(() => import('./league/agenda.js'));

const COUNTED_DOWN_MS = 3600_000;
type Next = NonNullable<Attending['next']>;

function NextMatch({
  view,
  own,
  next: { fixture: id, seat },
}: ViewProps & { own: Entrant; next: Next }): ReactNode {
  const [t, time] = [useText(tournamentText), useTimes()];
  const now = useNow(true) + view.skew;
  const fixture = view.fixtures.find((one) => one.id === id);
  const opponent = fixture?.[opponentOf(seat)];
  const news = opponent ? t('next', { name: nameIn(view, opponent) }) : undefined;
  useAlert(news);
  if (!fixture?.call || !opponent) return <Loading />;
  const { opensAt, deadline, isHeldUp } = fixture.call;
  const member = view.entrants[opponent - 1]?.member;
  return (
    <>
      <h2>{news}</h2>
      <p>
        {now >= opensAt
          ? t(isHeldUp ? 'heldUp' : view.league ? 'waitsInLeague' : 'waitsFor', { time: time(deadline) })
          : opensAt - now < COUNTED_DOWN_MS
            ? t('opensIn', { time: formatClock(opensAt - now) })
            : t('opensAt', { time: time(opensAt) })}
      </p>
      {view.terms.rated && own.member && member && (
        <Stakes own={own.member} opponent={member} terms={{ ...view.terms, length: fixture.length }} />
      )}
    </>
  );
}

/** Whether another match may still come for this player. */
function playsOn(view: ViewProps['view'], own: Entrant): boolean {
  const { stage, terms, standings, fixtures, league, drawn, champion } = view;
  if (stage !== 'running' || !drawn?.order.includes(own.number) || champion === own.number) return false;
  if (league)
    return league.divisions.some(({ entrants, cells }) =>
      cells[entrants.indexOf(own.number)]?.includes(CELLS.toPlay),
    );
  if (terms.format !== 'knockout') return true;
  const isAwaited = fixtures.some(
    ({ white, black, winner }) => winner === undefined && [white, black].includes(own.number),
  );
  return isAwaited || standings.some(({ entrant, lost }) => entrant === own.number && lost === 0);
}

function Status({ view, own }: ViewProps & { own: Entrant }): ReactNode {
  const t = useText(tournamentText);
  const { drawn, league, stage, standings, champion, consolationWinner } = view;
  const { place, moves } = standings.find(({ entrant }) => entrant === own.number) ?? {};
  const { name } = own;
  if (!drawn)
    return <p>{t(league ? 'enteredLeague' : own.randomness ? 'youCheckedIn' : 'entered', { name })}</p>;
  if (!place) return <p>{t(own.isOut ? 'isOut' : 'missedDraw')}</p>;
  if (own.isOut) return <p>{t('isOut')}</p>;
  if (own.number === champion) return <h2>{t('youWon')}</h2>;
  if (own.number === consolationWinner) return <h2>{t('youWonConsolation')}</h2>;
  if (!playsOn(view, own))
    return (
      <p>
        {t(stage === 'finished' ? 'over' : 'overSoFar', { place })}{' '}
        {stage === 'finished' && moves && t(`go-${moves}`)}
      </p>
    );
  if (!league) return <p>{t(view.isPaused ? 'stayInPause' : 'stay')}</p>;
  return (
    <OptionalPart>
      <Agenda view={view} own={own.number} />
    </OptionalPart>
  );
}

/** No alarm, since only the player knows whether another device of theirs has checked in. */
function OtherDevice({
  view,
  own: { number: entrant, randomness: counted },
}: ViewProps & { own: Entrant }): ReactNode {
  const t = useText(tournamentText);
  const { randomness } = badgeOf(view.id);
  if (
    !counted ||
    !view.drawn?.order.includes(entrant) ||
    isInDraw(view, { entrant, sent: new Set([randomness]) })
  )
    return null;
  return <Notice tone="warn">{t('otherDevice')}</Notice>;
}

function OwnTools({
  view: { id, league },
  own,
  onLeft,
}: ViewProps & { own: Entrant; onLeft(): unknown }): ReactNode {
  const t = useText(tournamentText);
  const { token, randomness, isShared } = badgeOf(id);
  const link = own.member
    ? undefined
    : `${location.origin}/t/${id}#token=${token}${isShared ? `&randomness=${randomness}` : ''}`;
  return (
    <div className="row">
      <CallMe when={league ? 'league' : 'tournament'} token={token} link={link} />
      {link && <CopyButton className="button quiet compact" label={t('ownLink')} text={link} />}
      <ConfirmButton
        className="button quiet compact"
        label={t('leave')}
        warning={t(league ? 'leaveLeagueMeans' : 'leaveMeans')}
        onConfirm={() => post(id, 'leave', { token }).then(onLeft)}
      />
      {link && league && <p className="muted small">{t('keepLink')}</p>}
    </div>
  );
}

/** Takes the player to each match once, so that Back does not bounce them to the table. After that they get a button. */
function WayToTable({ view, ticket }: ViewProps & { ticket: Next & { id: string } }): ReactNode {
  const t = useText(tournamentText);
  const [, navigate] = useLocation();
  const { run, error } = useAction();
  const key = `fairgammon-table:${view.id}`;
  const sitDown = async (): Promise<void> => {
    noteTerms(ticket.id, agreedFor(view.id, witness(view).seen, ticket));
    await takeSeat(ticket);
    sessionStorage.setItem(key, ticket.id);
    navigate(matchPath(ticket.id));
  };
  const arrive = useEffectEvent(() => sessionStorage.getItem(key) !== ticket.id && run(sitDown));
  useEffect(() => void arrive(), []);
  return (
    <>
      <h2>{t('matchIsOn')}</h2>
      <div className="row">
        <ActionButton className="button primary" onClick={sitDown}>
          {t('toTable')}
        </ActionButton>
      </div>
      <ErrorNotice error={error} />
    </>
  );
}

interface OwnCardProps extends ViewProps {
  readonly isOrganiser: boolean;
  onChange(): unknown;
}

/** The player's side of the page: entering, who is next and when, and the way to the table. */
export function OwnCard({ view, isOrganiser, onChange }: OwnCardProps): ReactNode {
  const t = useText(tournamentText);
  const { data, error, mutate } = useAttending(view.id, true);
  const { stage, league } = view;
  const next = data?.next;
  // Only once the draw has come, and has been checked.
  const ticket = next?.match && view.drawn && !witness(view).alarm && { ...next, id: next.match };
  const own = view.entrants[(data?.entrant ?? 0) - 1];
  const isOpen = stage === 'entries' || stage === 'check-in';
  // The device holds its randomness back until it has seen the final seeds, and they may come after its last request.
  useEffect(() => {
    if (stage === 'check-in') void mutate();
  }, [stage, mutate]);
  useWakeLock(league ? !!next : own?.isOut === false && (stage === 'check-in' || stage === 'running'));
  const refresh = (): Promise<unknown> => mutate().then(onChange);

  if (data && !own && stage === 'running' && !isOrganiser) return <Notice>{t('entriesClosed')}</Notice>;
  if (!data || (!own && !isOpen) || stage === 'cancelled') return <ErrorNotice error={error} />;
  return (
    <section className="card inlaid stack tight own-card">
      {!own || (own.isOut && isOpen) ? (
        <EntryForm view={view} onEntered={refresh} />
      ) : (
        <>
          {ticket ? (
            <WayToTable key={ticket.id} view={view} ticket={ticket} />
          ) : next ? (
            <NextMatch view={view} own={own} next={next} />
          ) : (
            <Status view={view} own={own} />
          )}
          <OtherDevice view={view} own={own} />
          {!own.isOut && (isOpen || playsOn(view, own)) && (
            <OwnTools view={view} own={own} onLeft={refresh} />
          )}
        </>
      )}
      <ErrorNotice error={error} />
    </section>
  );
}
