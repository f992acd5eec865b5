import './table.css';
import { ArrowUpDown, Flag } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { actorOf, type MatchState } from '../../match/index.js';
import { type BySeat, opponentOf, type Seat } from '../../rules/index.js';
import type { GameStory } from '../../texts/story.js';
import { useView } from '../board/board.js';
import { useLanguage, useText } from '../i18n.js';
import { describeError } from '../ui/error-text.js';
import { IconButton } from '../ui/icon-button.js';
import { uiText } from '../ui/text.js';
import { Actions } from './actions.js';
import { Announcer } from './announcer.js';
import { type Draft, facesOf, hindrances } from './draft.js';
import { DraftBoard } from './draft-board.js';
import { DrawCard } from './draw-card.js';
import { MoveList } from './move-list.js';
import { Offer, ResignDialog } from './offers.js';
import { PlayerBar } from './player-bar.js';
import { diceOf, lastMoveOf, sidesOf, turnsOf } from './position.js';
import { guardTaps } from './tap-guard.js';
import { tableText } from './text.js';
import { useAssists } from './use-assists.js';
import { useChime } from './use-chime.js';
import { type Send, useCommands } from './use-commands.js';
import { useDraft } from './use-draft.js';
import { useKeyboardFocus } from './use-keyboard-focus.js';
import { usePlayback } from './use-playback.js';
import { useWakeLock } from './use-wake-lock.js';
import { describeEnd, describeHindrances, describePosition, namesOf } from './wording.js';

export interface GameTableProps {
  readonly state: MatchState;
  /** The game on the board, from `storyOf`: the running one, or a finished one while the next is set up. */
  readonly game: GameStory | undefined;
  /** All games so far, for stepping back through them. */
  readonly games?: readonly GameStory[];
  /** Null for a spectator. */
  readonly seat: Seat | null;
  readonly send: Send;
  /** There is no word from whoever keeps the time, so the clocks are shown as held. */
  readonly isOffline?: boolean;
  /** Takes no input, and does nothing for the player. */
  readonly isHalted?: boolean;
  /** The clock of whoever keeps the time, less this device's. */
  readonly skew?: number;
  readonly connected?: BySeat<boolean> | undefined;
  /** What needs attention before or after a game. It takes the place of the move list and the buttons. */
  readonly panel?: ReactNode;
  /** A strip under the board, for what vouches for the dice. */
  readonly footer?: ReactNode;
  /** Under the move list. */
  readonly aside?: ReactNode;
  /** More icon buttons, beside Flip and Resign. */
  readonly tools?: ReactNode;
}

/** All that one sees and does at a match, whatever runs it. Give each match its own `key`. */
export function GameTable(props: GameTableProps): ReactNode {
  const { state, game, seat, send, isHalted, skew = 0, connected, panel, footer, aside, tools } = props;
  const t = useText(tableText);
  const ui = useText(uiText);
  const language = useLanguage();
  const [isFlipped, setIsFlipped] = useState(false);
  const [isResigning, setIsResigning] = useState(false);
  const [stuck, setStuck] = useState<{ draft: Draft; from: number }>();
  const { isPending, error, act, actNext } = useCommands(state, send);

  const table = game?.table ?? state.table;
  const names = namesOf(state);
  const isRunning = state.stage === 'play' && !isHalted;
  const view = useView(table.variant, isFlipped ? opponentOf(seat ?? 'white') : (seat ?? 'white'));
  const [draft, setDraft] = useDraft(state.table, state.game, isRunning ? seat : null);
  const turns = turnsOf(game);
  const latest = turns.at(-1);
  const lastPlayed = turns.findLast(({ steps }) => steps);
  const playback = usePlayback(lastPlayed, seat);
  const sides = draft?.previous ? sidesOf(draft.turn.position, table.turn) : (playback ?? table.sides);
  const hasOffer = isRunning && (table.resignation !== null || table.phase === 'doubled');
  const mayResign = seat !== null && state.black !== null && state.stage !== 'ended' && !isHalted;
  const end = game && describeEnd(t, names, game);
  useAssists(state, isPending || isHalted || error ? null : seat, (command) => act(command, 'table'));
  useWakeLock(seat !== null && state.black !== null && state.stage !== 'ended' && !isHalted);
  useChime(isRunning && table.phase !== 'draw' && actorOf(table) === seat);

  useKeyboardFocus();
  const hasPanel = Boolean(panel);
  // biome-ignore lint/correctness/useExhaustiveDependencies: on a phone, the panel comes and goes above the board
  useEffect(() => void scrollTo({ top: 0 }), [hasPanel]);

  const showsEnd = end !== undefined && !playback;
  const dice = latest && !showsEnd ? diceOf(latest, latest.steps && !playback ? 0.8 : 0) : undefined;
  const complaint =
    stuck && stuck.draft === draft
      ? describeHindrances(t, hindrances(stuck.draft, stuck.from))
      : error
        ? describeError(error, language)
        : undefined;
  const bar = (barSeat: Seat, edge: 'top' | 'bottom'): ReactNode => (
    <PlayerBar
      state={state}
      seat={barSeat}
      side={sides[barSeat]}
      edge={edge}
      skew={skew}
      isHeld={Boolean(props.isOffline)}
      isConnected={connected?.[barSeat]}
    />
  );

  return (
    <div ref={guardTaps} className="table">
      {panel && <div className="table-panel">{panel}</div>}
      {bar(opponentOf(view.bottom), 'top')}
      <div className="table-board">
        <DraftBoard
          view={view}
          label={describePosition(t, names, sides)}
          sides={sides}
          cube={table.cube}
          dice={dice && draft ? { ...dice, faces: facesOf(draft) } : dice}
          lastMove={draft?.previous || playback ? undefined : lastMoveOf(lastPlayed)}
          input={
            draft && !isPending && !hasOffer
              ? { seat: table.turn, draft, onChange: setDraft, onStuck: (from) => setStuck({ draft, from }) }
              : undefined
          }
        >
          {isRunning && game && game.draw.length > 0 && table.turnsPlayed === 0 && !hasOffer && (
            <DrawCard view={view} game={game} names={names} />
          )}
          {hasOffer && <Offer table={table} names={names} seat={seat} act={act} />}
          {showsEnd && <strong className="board-card">{end}</strong>}
        </DraftBoard>
      </div>
      {bar(view.bottom, 'bottom')}
      {!panel && (
        <Actions
          state={state}
          seat={seat}
          draft={draft}
          isPending={isPending}
          complaint={complaint}
          onDraft={setDraft}
          act={act}
        />
      )}
      {footer && <div className="table-footer">{footer}</div>}
      <div className="table-tools">
        <h1>
          {ui(table.variant)}
          <span>
            {ui('points', { count: state.terms.length })}
            {game && state.terms.length > 1 && ` · ${t('game', { game: game.game })}`}
            {table.crawford && ` · ${t('crawford')}`}
          </span>
        </h1>
        {tools}
        <IconButton icon={ArrowUpDown} label={t('flip')} onClick={() => setIsFlipped(!isFlipped)} />
        {mayResign && <IconButton icon={Flag} label={t('resign')} onClick={() => setIsResigning(true)} />}
      </div>
      {!panel && <MoveList game={game} names={names} />}
      {aside && <div className="table-aside">{aside}</div>}
      <Announcer game={game} names={names} />
      {isResigning && mayResign && (
        <ResignDialog
          key={state.game}
          state={state}
          seat={seat}
          act={actNext}
          onClose={() => setIsResigning(false)}
        />
      )}
    </div>
  );
}
