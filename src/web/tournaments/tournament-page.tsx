import { useDuration } from '../ui/duration.js';
import './tournament.css';
import { type ReactNode, useState } from 'react';
import { type DefaultParams, Link, useSearchParams } from 'wouter';
import type { TournamentView } from '../../api/tournaments.js';
import { hex32Schema } from '../../game/protocol/values.js';
import { useMe } from '../accounts/session.js';
import { useText } from '../i18n.js';
import { useLiveJson, useNews } from '../news/use-live.js';
import { QrCode } from '../online/invitation/qr-code.js';
import { ShareLink } from '../online/invitation/share-link.js';
import { forgetSecretsInAddress, secretsInAddress } from '../online/links.js';
import { Select } from '../ui/fields.js';
import { NotFound } from '../ui/not-found.js';
import { ErrorNotice, Loading, Notice } from '../ui/notice.js';
import { PageHeading } from '../ui/page-heading.js';
import { uiText } from '../ui/text.js';
import { ActDialog, type ActOptions } from './act-dialog.js';
import { alarmText } from './alarm-text.js';
import { badgeOf, witness } from './attend.js';
import { OrganiserCard } from './organiser-card.js';
import { OwnCard } from './own-card.js';
import { ActLine, useTimes, type ViewProps } from './parts.js';
import { Proofs } from './proofs.js';
import { Schedule } from './schedule.js';
import { Entrants, Standings } from './standings.js';
import { tournamentText } from './text.js';

const SCORES_FOLLOWED = 32;

function Heading({
  view: { id, terms, stage, organiser, isPaused, drawn },
  isWall,
}: ViewProps & { isWall: boolean }): ReactNode {
  const [t, ui, time] = [useText(tournamentText), useText(uiText), useTimes()];
  const facts = [
    t(terms.format),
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
        <Link className="wall-link" href={isWall ? `/t/${id}` : `/t/${id}?wall`}>
          {t(isWall ? 'leaveWall' : 'wall')}
        </Link>
      </p>
      {isPaused && <Notice tone="warn">{t('isPaused')}</Notice>}
    </div>
  );
}

function Acts({ view: { acts, entrants } }: ViewProps): ReactNode {
  const [t, time] = [useText(tournamentText), useTimes()];
  const names = entrants.map(({ name }) => name);
  if (acts.length === 0) return null;
  return (
    <section className="stack tight">
      <h2>{t('acts')}</h2>
      {acts.toReversed().map((act) => (
        <p key={act.seq}>
          <span className="muted">{time(act.at)}</span> <ActLine act={act} names={names} />
        </p>
      ))}
    </section>
  );
}

/** Takes what a guest's own link brings, and keeps what is seen for the first time. */
function meet(view: TournamentView): void {
  const { token } = secretsInAddress();
  const { data: randomness } = hex32Schema.safeParse(
    new URLSearchParams(location.hash.slice(1)).get('randomness'),
  );
  badgeOf(view.id, witness(view).seen);
  if (!token) return;
  if (token !== badgeOf(view.id).token)
    badgeOf(view.id, {
      token,
      entrant: undefined,
      checkedIn: undefined,
      isShared: !!randomness,
      ...(randomness && { randomness }),
    });
  forgetSecretsInAddress();
}

/** The tournament hears of a match only at its start and its end. In a large hall most scores wait for that. */
function scoresToFollow(view: TournamentView | undefined): string[] {
  const running = view?.fixtures.filter(({ call }) => call?.match && !call.how) ?? [];
  return running.slice(0, SCORES_FOLLOWED).map(({ call }) => `match:${call?.match}`);
}

export default function TournamentPage({ params: { id = '' } }: { params: DefaultParams }): ReactNode {
  const [t, alarmed, me] = [useText(tournamentText), useText(alarmText), useMe()];
  const duration = useDuration();
  const [query] = useSearchParams();
  const [round, setRound] = useState<number>();
  const [intent, setIntent] = useState<ActOptions>();
  const path = `/tournaments/${encodeURIComponent(id)}${round ? `?round=${round}` : ''}`;
  const {
    data: view,
    error,
    mutate,
  } = useLiveJson<TournamentView>(path, `tournament:${id}`, { keepPreviousData: true, onSuccess: meet });
  useNews(scoresToFollow(view), () => mutate());
  if (!view) return error ? <NotFound error={error} /> : <Loading />;
  const { stage, drawn, terms, rounds } = view;
  const { alarm } = witness(view);
  const [isWall, link] = [query.has('wall'), `${location.origin}/t/${view.id}`];
  const onIntent =
    !isWall && stage !== 'cancelled' && me?.number === view.organiser.number ? setIntent : undefined;
  const refresh = (): Promise<unknown> => mutate();

  return (
    <div className="page tournament" data-wall={isWall}>
      <Heading view={view} isWall={isWall} />
      <ErrorNotice error={error} />
      {onIntent && <OrganiserCard view={view} onIntent={onIntent} onChange={refresh} />}
      {alarm && (
        <Notice tone="bad">
          <b>{alarmed(alarm)}</b> {t('alarmMeans')}
        </Notice>
      )}
      {!isWall && !alarm && <OwnCard view={view} onChange={refresh} />}
      <div className="tournament-columns">
        <div className="stack">
          {!drawn && <Entrants view={view} />}
          {!view.isWhole && (
            <Select
              label={t('roundChoice')}
              options={[undefined, ...Array.from({ length: rounds }, (_, index) => index + 1)]}
              value={round}
              labelOf={(one) => (one ? String(one) : t(stage))}
              onChange={setRound}
            />
          )}
          <Schedule view={view} bracket="R" onIntent={onIntent} />
          <Schedule view={view} bracket="C" onIntent={onIntent} />
        </div>
        <div className="stack">
          {drawn && <Standings view={view} />}
          {!drawn &&
            stage !== 'cancelled' &&
            (isWall ? (
              <QrCode text={link} label={link} />
            ) : (
              <ShareLink link={link} message={t('invite', { name: terms.name })} />
            ))}
          <p className="muted small">{t('absence', { time: duration(terms.waitMinutes * 60) })}</p>
          <Acts view={view} />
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
