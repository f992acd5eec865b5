import { WifiOff } from 'lucide-react';
import { type ReactNode, Suspense, useEffect, useMemo, useSyncExternalStore } from 'react';
import { type GameStory, storyOf } from '../../formats/story.js';
import { schemeOf } from '../../game/dice/index.js';
import type { MatchState } from '../../game/match/index.js';
import { waitsToMeet } from '../../game/match/index.js';
import { bySeat, opponentOf, type Seat } from '../../game/rules/index.js';
import { isConnected, type MatchView } from '../../sdk/view.js';
import { useText } from '../i18n.js';
import { useCollected } from '../progress/use-collected.js';
import { SeatCall } from '../push/seat-call.js';
import { useCallsFor } from '../push/subscription.js';
import { isToAct } from '../table/assists.js';
import { GameTable } from '../table/game-table.js';
import { useAlert } from '../table/use-alert.js';
import { ErrorNotice } from '../ui/notice.js';
import { useTitle } from '../ui/title.js';
import { Toast } from '../ui/toast.js';
import { useHasLasted } from '../ui/use-has-lasted.js';
import type { Seated } from './arrive.js';
import { Chat, SpectatorChat } from './chat/chat.js';
import { DiceMark } from './dice-mark.js';
import { DiceStrip } from './dice-strip.js';
import { AlarmPanel, ClosedPanel } from './halt-panels.js';
import { AwaitedFriend } from './invitation/awaited-friend.js';
import { useSteppingAway } from './invitation/stepped-away.js';
import { WaitingPanel } from './invitation/waiting-panel.js';
import { BotSeat } from './local-bot/bot-seat.js';
import { OtherDeviceButton } from './other-device.js';
import { PauseButton, PausePanel, useStayingPaused } from './pause/pause.js';
import { Honesty, loadHonesty } from './result/lazy-honesty.js';
import { ResultPanel } from './result/result-panel.js';
import { SetupPanel } from './setup-panel.js';
import { onlineText } from './text.js';
import { isUnhurried, MissingFriend, useMissingFriend } from './unhurried.js';
import { useEmptySeat } from './use-empty-seat.js';
import { usePresentNames } from './use-present-names.js';

/** Most broken links are back sooner than this, and are not worth a chime. */
const CUT_OFF_MS = 3000;

export interface OnlineMatchProps extends Seated {
  onReconnect(): void;
  onAway(seat: Seat): void;
}

/** The next game opens the moment that one ends, but the finished one stays on the board until it starts. */
function gamesOnBoard({ stage }: MatchState, games: readonly GameStory[]): readonly GameStory[] {
  const begun = games.filter(({ draw }) => draw.length > 0);
  return stage === 'play' || begun.length === 0 ? games : begun;
}

/** The friend has yet to come to the board. */
function isAlone(view: MatchView): boolean {
  return waitsToMeet(view.state) && !isConnected(view, opponentOf(view.seat ?? 'white'));
}

/** Why the match wants this player at the table. */
function callOf(view: MatchView): 'gameBegins' | 'yourTurn' | 'yourAnswer' | undefined {
  const { state, seat } = view;
  if (isAlone(view)) return undefined;
  if (state.pause.isOn) return seat && state.pause.askedBy === opponentOf(seat) ? 'yourAnswer' : undefined;
  if (seat && state.stage === 'setup') return 'gameBegins';
  if (!isToAct(state, seat)) return undefined;
  return state.table.resignation || state.table.phase === 'doubled' ? 'yourAnswer' : 'yourTurn';
}

function isHalted({ alarm, connection }: MatchView): boolean {
  return alarm !== null || connection === 'replaced' || connection === 'closed';
}

function panelFor(
  view: MatchView,
  shown: GameStory | undefined,
  isSeatEmpty: boolean,
  { client, token, held, allowsRematch, onReconnect }: OnlineMatchProps,
): ReactNode {
  const { stage, game } = view.state;
  if (view.alarm) return <AlarmPanel client={client} alarm={view.alarm} />;
  if (stage === 'ended') return <ResultPanel {...{ client, view, token, allowsRematch }} />;
  if (view.connection === 'closed') return <ClosedPanel why="closed" onReconnect={onReconnect} />;
  if (view.connection === 'replaced')
    return <ClosedPanel why={isSeatEmpty ? 'seatEmpty' : 'replaced'} onReconnect={onReconnect} />;
  if (view.problem) return <ErrorNotice error={view.problem} />;
  if (stage === 'waiting') return <WaitingPanel client={client} token={token} invite={held?.invite} />;
  if (stage === 'play' && view.state.pause.isOn)
    return <PausePanel client={client} token={token} view={view} />;
  if (view.seat && isAlone(view)) return <AwaitedFriend client={client} token={token} seat={view.seat} />;
  return stage !== 'setup' ? undefined : (
    <SetupPanel key={game} client={client} view={view} previous={shown} />
  );
}

export function OnlineMatch(props: OnlineMatchProps): ReactNode {
  const { client, token } = props;
  const t = useText(onlineText);
  const view = usePresentNames(useSyncExternalStore(client.subscribe, () => client.view));
  const { state, seat, events, connection } = view;
  const { games } = useMemo(() => storyOf(events), [events]);
  const shown = gamesOnBoard(state, games);
  const isOver = state.stage === 'ended';
  const isSeatEmpty = useEmptySeat(view);
  const missing = useMissingFriend(view);
  useSteppingAway(view, props.onAway);
  useStayingPaused({ client, view });
  useCollected(events, seat);
  useCallsFor(isOver ? undefined : token);
  const call = isSeatEmpty ? 'seatEmpty' : isHalted(view) ? undefined : callOf(view);
  useTitle(t('match', { number: String(state.terms.number) }));
  const holdsUpDice = seat !== null && state.stage === 'play' && schemeOf(state.dice.scheme).throwsByShares;
  const isCutOff = useHasLasted(connection === 'offline' && holdsUpDice ? 'offline' : undefined, CUT_OFF_MS);
  useAlert(isCutOff ? t('cutOff') : call && t(call));
  useEffect(() => {
    // Fetched early, so that the verdict does not depend on the server still being there. It is asked for again at the end.
    if (state.binding) loadHonesty().catch(() => {});
  }, [state.binding]);

  return (
    <>
      {connection === 'offline' && !isOver && (
        <Toast icon={WifiOff} tone="warn">
          <p>{t(isCutOff ? 'cutOffMeans' : 'reconnecting')}</p>
        </Toast>
      )}
      <GameTable
        state={state}
        games={shown}
        seat={seat}
        send={(command) => client.send(command)}
        isHalted={isHalted(view)}
        isOffline={connection !== 'online' && !isOver}
        skew={view.skew}
        connected={
          state.black && connection === 'online'
            ? bySeat((either) => either === seat || isConnected(view, either))
            : undefined
        }
        panel={
          panelFor(view, shown.at(-1), isSeatEmpty, props) ??
          (missing && <MissingFriend client={client} token={token} friend={missing} />)
        }
        proof={<DiceMark client={client} view={view} />}
        footer={
          !isOver && (
            <div className="stack tight">
              <DiceStrip client={client} view={view} />
              {isUnhurried(view) && !missing && <SeatCall client={client} token={token} when="turn" />}
            </div>
          )
        }
        aside={
          state.black &&
          !isHalted(view) &&
          (token ? (
            <Chat client={client} view={view} token={token} isPrivate={props.privateChat} />
          ) : (
            !props.privateChat && <SpectatorChat view={view} />
          ))
        }
        tools={
          token &&
          !isOver && (
            <>
              <PauseButton client={client} view={view} />
              <OtherDeviceButton client={client} token={token} />
            </>
          )
        }
      />
      {token && !isHalted(view) && <BotSeat id={state.terms.id} playerToken={token} />}
      {isOver && state.binding && !view.alarm && (
        <Suspense>
          <Honesty client={client} />
        </Suspense>
      )}
    </>
  );
}
