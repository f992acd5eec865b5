import './league.css';
import { BellRing, CalendarPlus } from 'lucide-react';
import { type ReactNode, useRef } from 'react';
import type { Agenda as Answer, Plans } from '../../../api/leagues.js';
import { API } from '../../../game/protocol/index.js';
import type { Move } from '../../../game/tournament/arrangement.js';
import { request } from '../../../sdk/http.js';
import { useText } from '../../i18n.js';
import { useLive } from '../../news/use-live.js';
import { useAlert } from '../../table/use-alert.js';
import { useWakeLock } from '../../table/use-wake-lock.js';
import { ConfirmButton } from '../../ui/confirm-button.js';
import { DialogButton } from '../../ui/dialog.js';
import { withReason } from '../../ui/error-text.js';
import { ActionButton } from '../../ui/form.js';
import { ErrorNotice, Loading, Notice } from '../../ui/notice.js';
import { saveFile } from '../../ui/save-file.js';
import { Toast } from '../../ui/toast.js';
import { useInSight } from '../../ui/use-in-sight.js';
import { useNow } from '../../ui/use-now.js';
import { badgeOf } from '../attend.js';
import { Named, nameIn, type ViewProps } from '../parts.js';
import { post } from '../post.js';
import { useAppointedTimes, useTimes } from '../times.js';
import { History } from './history.js';
import { ProposalForm } from './proposal-form.js';
import { arrangingFaultText, leagueText } from './text.js';

interface MatchProps extends ViewProps {
  readonly own: number;
  readonly plans: Plans;
  onMove(move: Move): Promise<unknown>;
}

function opponentIn({ fixture: { white, black } }: Plans, own: number): number {
  return (white === own ? black : white) ?? 0;
}

/** It lasts only minutes, so a player who is reading further down the page is called to it. */
function TheirOffer({ name, onMove }: Pick<MatchProps, 'onMove'> & { name: string }): ReactNode {
  const t = useText(leagueText);
  const answers = useRef<HTMLDivElement>(null);
  const isInSight = useInSight(answers);
  const news = t('theyOffer', { name });
  useAlert(news);
  return (
    <Notice tone="good">
      <p role="status">{news}</p>
      <div ref={answers} className="row">
        <ActionButton className="button primary compact" onClick={() => onMove({ type: 'offered' })}>
          {t('playNow')}
        </ActionButton>
        <ActionButton onClick={() => onMove({ type: 'declined' })}>{t('notNow')}</ActionButton>
      </div>
      {!isInSight && (
        <Toast icon={BellRing} tone="good">
          <p>{news}</p>
          <button
            type="button"
            className="button primary compact"
            onClick={() => answers.current?.scrollIntoView({ block: 'center' })}
          >
            {t('show')}
          </button>
        </Toast>
      )}
    </Notice>
  );
}

function Offer({ view, own, plans, onMove }: MatchProps): ReactNode {
  const [t, time] = [useText(leagueText), useTimes()];
  const now = useNow(!!plans.offer) + view.skew;
  const offer = plans.offer && plans.offer.until > now ? plans.offer : undefined;
  useWakeLock(offer?.by === own);
  if (!offer)
    return (
      !view.isPaused && (
        <ActionButton onClick={() => onMove({ type: 'offered' })}>{t('playNow')}</ActionButton>
      )
    );
  if (offer.by !== own) return <TheirOffer name={nameIn(view, offer.by)} onMove={onMove} />;
  return (
    <Notice tone="good">
      <p role="status">{t('youOffer', { time: time(offer.until) })}</p>
      <div className="row">
        <ActionButton onClick={() => onMove({ type: 'declined' })}>{t('takeBack')}</ActionButton>
      </div>
    </Notice>
  );
}

function Times({ view, own, plans: { proposal, agreedAt }, onMove }: MatchProps): ReactNode {
  const [t, time] = [useText(leagueText), useAppointedTimes()];
  if (agreedAt !== null)
    return (
      <p>
        <b>{t('agreed', { time: time(agreedAt) })}</b>
        <br />
        {t('beHere')}
      </p>
    );
  if (!proposal) return <p>{t('nothingYet')}</p>;
  const isOwn = proposal.by === own;
  return (
    <>
      <p>{isOwn ? t('youPropose') : t('theyPropose', { name: nameIn(view, proposal.by) })}</p>
      {proposal.times.map((one) =>
        isOwn ? (
          <b key={one}>{time(one)}</b>
        ) : (
          <ActionButton
            key={one}
            className="button primary"
            onClick={() => onMove({ type: 'accepted', time: one })}
          >
            {t('accept', { time: time(one) })}
          </ActionButton>
        ),
      )}
    </>
  );
}

async function saveCalendar(id: string, fixture: string): Promise<void> {
  const json = { token: badgeOf(id).token, fixture };
  const response = await request(`${API}/tournaments/${id}/calendar`, { method: 'POST', json });
  saveFile(`league-${id}-${fixture}.ics`, await response.text());
}

function MatchToPlay(props: MatchProps): ReactNode {
  const { view, own, plans, onMove } = props;
  const { fixture, proposal, agreedAt } = plans;
  const [t, time] = [useText(leagueText), useAppointedTimes()];
  const opponent = opponentIn(plans, own);
  const withdraw = (): Promise<unknown> => onMove({ type: 'withdrawn' });
  return (
    <li className="stack tight">
      <div>
        <h3>
          <Named view={view} entrant={opponent} />
        </h3>
        <p className="muted small">{t('playBy', { time: time(fixture.playBy ?? 0) })}</p>
      </div>
      <Times {...props} />
      <div className="row">
        {agreedAt !== null && (
          <ActionButton onClick={() => saveCalendar(view.id, fixture.id)}>
            <CalendarPlus />
            {t('calendar')}
          </ActionButton>
        )}
        <DialogButton
          className="button compact"
          label={t(proposal || agreedAt !== null ? 'proposeOthers' : 'propose')}
          title={t('proposeTo', { name: nameIn(view, opponent) })}
        >
          {(close) => (
            <ProposalForm
              plans={plans}
              now={Date.now() + view.skew}
              onSubmit={(times) => onMove({ type: 'proposed', times }).then(close)}
            />
          )}
        </DialogButton>
        {proposal?.by === own && <ActionButton onClick={withdraw}>{t('takeBack')}</ActionButton>}
        {agreedAt !== null && (
          <ConfirmButton
            className="button compact"
            label={t('callOff')}
            warning={t('callOffMeans')}
            onConfirm={withdraw}
          />
        )}
        <Offer {...props} />
      </div>
      <History view={view} plans={plans} />
    </li>
  );
}

/** Whom a league's player has yet to play and by when. The matches keep their order, so no button moves under a finger. */
export default function Agenda({ view, own }: ViewProps & { own: number }): ReactNode {
  const t = useText(leagueText);
  const { id } = view;
  const { token } = badgeOf(id);
  const read = (): Promise<Answer> => post(id, 'agenda', { token });
  const { data, error, mutate } = useLive(['agenda', id, own], read, [`tournament:${id}`]);
  if (!data) return error ? <ErrorNotice error={error} /> : <Loading />;
  const toPlay = data.matches.filter(({ fixture }) => fixture.winner === undefined && !fixture.call);
  const arrange = (fixture: string, move: Move): Promise<unknown> =>
    post(id, 'arrangements', { token, fixture, move }).then(
      () => mutate(),
      (refusal) => Promise.reject(withReason(refusal, arrangingFaultText)),
    );
  if (toPlay.length === 0) return null;
  return (
    <>
      <h2>{t('toPlay', { count: toPlay.length })}</h2>
      <p className="muted small">{t('zone', { zone: Intl.DateTimeFormat().resolvedOptions().timeZone })}</p>
      <ul className="agenda">
        {toPlay.map((plans) => (
          <MatchToPlay
            key={plans.fixture.id}
            view={view}
            own={own}
            plans={plans}
            onMove={(move) => arrange(plans.fixture.id, move)}
          />
        ))}
      </ul>
    </>
  );
}
