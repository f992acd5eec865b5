import { Pause } from 'lucide-react';
import { type ReactNode, useEffect } from 'react';
import { opponentOf } from '../../../game/rules/index.js';
import type { MatchClient } from '../../../sdk/match-client.js';
import { isConnected, type MatchView } from '../../../sdk/view.js';
import { useText } from '../../i18n.js';
import { type OwnSeat, SeatCall } from '../../push/seat-call.js';
import { ActionButton } from '../../ui/form.js';
import { IconButton } from '../../ui/icon-button.js';
import { Toast } from '../../ui/toast.js';
import { CallFriend } from '../invitation/call-friend.js';
import { useIsUnattended } from '../invitation/stepped-away.js';
import { askForPause, isThrowing } from './ask-for-pause.js';
import { pauseText } from './text.js';

interface PauseProps {
  readonly client: MatchClient;
  readonly view: MatchView;
}

/** The tool that asks for a pause, and the request while it has no answer. With no clock there is nothing to stop. */
export function PauseButton({ client, view: { state, seat } }: PauseProps): ReactNode {
  const t = useText(pauseText);
  const { terms, stage, pause } = state;
  if (!seat || terms.timing?.pauseMs === undefined || terms.clock?.preset === 'none') return null;
  // A program would never answer.
  if (state[opponentOf(seat)]?.bot) return null;
  const isRunning = stage === 'play' && !pause.isOn;
  const mayAsk = isRunning && !isThrowing(state) && pause.askedBy !== seat;
  const [isOwn, name] = [pause.askedBy === seat, state[opponentOf(seat)]?.name ?? ''];
  // A refusal only means that the game has moved on, which the board shows.
  const ask = (): void => void askForPause(client).catch(() => {});
  return (
    <>
      <IconButton icon={Pause} label={t('ask')} disabled={!mayAsk} onClick={ask} />
      {isRunning && pause.askedBy && (
        <Toast icon={Pause} tone="info">
          <p>{t(isOwn ? 'asked' : 'asks', { name })}</p>
          {!isOwn && (
            <ActionButton className="button primary compact" onClick={() => askForPause(client)}>
              {t('agree')}
            </ActionButton>
          )}
          <ActionButton className="button compact" onClick={() => client.wantPause(false)}>
            {t(isOwn ? 'takeBack' : 'decline')}
          </ActionButton>
        </Toast>
      )}
    </>
  );
}

/** Takes back the wish to go on of a player who has walked off, since the friend could start their clock at any time. */
export function useStayingPaused({ client, view: { state, seat } }: PauseProps): void {
  const { isOn, askedBy } = state.pause;
  const isUnattended = useIsUnattended(state.stage === 'play' && isOn && seat !== null && askedBy === seat);
  useEffect(() => {
    if (isUnattended) client.wantPause(true).catch(() => {});
  }, [isUnattended, client]);
}

export function PausePanel({ client, token, view }: PauseProps & OwnSeat): ReactNode {
  const t = useText(pauseText);
  const { state, seat } = view;
  const opponent = opponentOf(seat ?? 'white');
  const [{ askedBy }, name] = [state.pause, state[opponent]?.name ?? ''];
  // Agreeing with one who has asked and then left would start the clock of somebody who is not there.
  const isThere = isConnected(view, opponent);
  const status = !isThere ? 'isAway' : askedBy === seat ? 'awaited' : askedBy ? 'isReady' : undefined;
  return (
    <div className="stack tight">
      <h2 className="panel-title">
        <Pause />
        {t('paused')}
      </h2>
      <p className="muted small">{t('means', { until: new Date(state.timerAt ?? state.at) })}</p>
      {seat && <p role="status">{status && t(status, { name })}</p>}
      {seat && !isThere && <CallFriend state={state} friend={opponent} />}
      {seat && isThere && askedBy !== seat && (
        <ActionButton className="button primary" onClick={() => client.wantPause(false)}>
          {t('resume')}
        </ActionButton>
      )}
      <SeatCall client={client} token={token} when="friend" />
    </div>
  );
}
