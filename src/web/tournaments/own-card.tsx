import { type ReactNode, useEffect, useEffectEvent, useState } from 'react';
import { useLocation } from 'wouter';
import type { Attending } from '../../api/tournaments.js';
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
import { CopyButton } from '../ui/copy-button.js';
import { DialogButton } from '../ui/dialog.js';
import { Form } from '../ui/form.js';
import { formatClock } from '../ui/format-clock.js';
import { ErrorNotice, Loading, Notice } from '../ui/notice.js';
import { useAction } from '../ui/use-action.js';
import { useNow } from '../ui/use-now.js';
import { badgeOf, useAttending, witness } from './attend.js';
import { EntryForm } from './entry-form.js';
import { nameIn, useTimes, type ViewProps } from './parts.js';
import { post } from './post.js';
import { tournamentText } from './text.js';

const COUNTED_DOWN_MS = 3600_000;
type Next = NonNullable<Attending['next']>;
type Entrant = ViewProps['view']['entrants'][number];

function NextMatch({
  view,
  own,
  next: { fixture: id, seat },
}: ViewProps & { own: Entrant; next: Next }): ReactNode {
  const [t, time] = [useText(tournamentText), useTimes()];
  const [skew] = useState(view.now - Date.now());
  const now = useNow(true) + skew;
  const fixture = view.fixtures.find((one) => one.id === id);
  const opponent = fixture?.[opponentOf(seat)];
  const news = opponent ? t('next', { name: nameIn(view, opponent) }) : undefined;
  useAlert(news);
  if (!fixture?.call || !opponent) return <Loading />;
  const { opensAt, deadline } = fixture.call;
  const member = view.entrants[opponent - 1]?.member;
  return (
    <>
      <h2>{news}</h2>
      <p>
        {now >= opensAt
          ? t('waitsFor', { time: time(deadline) })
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
function playsOn({ stage, terms, standings, fixtures }: ViewProps['view'], own: Entrant): boolean {
  if (stage !== 'running') return false;
  if (terms.format !== 'knockout') return true;
  const isAwaited = fixtures.some(
    ({ white, black, winner }) => winner === undefined && [white, black].includes(own.number),
  );
  return isAwaited || standings.some(({ entrant, lost }) => entrant === own.number && lost === 0);
}

function Status({ view, own }: ViewProps & { own: Entrant }): ReactNode {
  const t = useText(tournamentText);
  const place = view.standings.find(({ entrant }) => entrant === own.number)?.place;
  if (!view.drawn) return <p>{t(own.randomness ? 'youCheckedIn' : 'entered', { name: own.name })}</p>;
  if (!place || own.isOut) return <p>{t('isOut')}</p>;
  return <p>{playsOn(view, own) ? t('stay') : t('over', { place })}</p>;
}

/** No alarm, since only the player knows whether another device of theirs has checked in. */
function OtherDevice({ view, own: { number: entrant } }: ViewProps & { own: Entrant }): ReactNode {
  const t = useText(tournamentText);
  const { randomness } = badgeOf(view.id);
  if (!view.drawn?.order.includes(entrant) || isInDraw(view, { entrant, sent: new Set([randomness]) }))
    return null;
  return <Notice tone="warn">{t('otherDevice')}</Notice>;
}

function OwnTools({ view: { id }, own, onLeft }: ViewProps & { own: Entrant; onLeft(): unknown }): ReactNode {
  const t = useText(tournamentText);
  const { token, randomness, isShared } = badgeOf(id);
  const link = own.member
    ? undefined
    : `${location.origin}/t/${id}#token=${token}${isShared ? `&randomness=${randomness}` : ''}`;
  return (
    <div className="row">
      <CallMe when="tournament" token={token} link={link} />
      {link && <CopyButton className="button quiet compact" label={t('ownLink')} text={link} />}
      <DialogButton label={t('leave')} className="button quiet compact">
        <Form action={t('leave')} isDangerous onSubmit={() => post(id, 'leave', { token }).then(onLeft)}>
          {t('leaveMeans')}
        </Form>
      </DialogButton>
    </div>
  );
}

/** The player's side of the page: entering, who is next and when, and the way to the table. */
export function OwnCard({ view, onChange }: ViewProps & { onChange(): unknown }): ReactNode {
  const [, navigate] = useLocation();
  const { data, error, mutate } = useAttending(view.id, true);
  const { run, error: unseated } = useAction();
  const next = data?.next;
  // Only once the draw has come, and has been checked.
  const ticket = next?.match && view.drawn && !witness(view).alarm && { ...next, id: next.match };
  const sitDown = useEffectEvent(() => {
    if (!ticket) return;
    noteTerms(ticket.id, agreedFor(view.id, witness(view).seen, ticket));
    run(() => takeSeat(ticket).then(() => navigate(matchPath(ticket.id))));
  });
  const match = ticket ? ticket.id : undefined;
  useEffect(() => {
    if (match) sitDown();
  }, [match]);

  const own = view.entrants[(data?.entrant ?? 0) - 1];
  const isOpen = view.stage === 'entries' || view.stage === 'check-in';
  useWakeLock(own?.isOut === false && (view.stage === 'check-in' || view.stage === 'running'));
  const refresh = (): Promise<unknown> => mutate().then(onChange);
  if (!data || (!own && !isOpen) || view.stage === 'cancelled') return <ErrorNotice error={error} />;
  return (
    <section className="card inlaid stack tight own-card">
      {!own || (own.isOut && isOpen) ? (
        <EntryForm view={view} onEntered={refresh} />
      ) : (
        <>
          {data.next ? (
            <NextMatch view={view} own={own} next={data.next} />
          ) : (
            <Status view={view} own={own} />
          )}
          <OtherDevice view={view} own={own} />
          {!own.isOut && (isOpen || (own.randomness && playsOn(view, own))) && (
            <OwnTools view={view} own={own} onLeft={refresh} />
          )}
        </>
      )}
      <ErrorNotice error={error ?? unseated} />
    </section>
  );
}
