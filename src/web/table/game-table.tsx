import './table.css';
import { ArrowUpDown, Flag } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { actorOf, type MatchState } from '../../match/index.js';
import type { MatchCommand } from '../../protocol/index.js';
import { type BySeat, opponentOf, type Seat } from '../../rules/index.js';
import type { GameStory } from '../../texts/story.js';
import { useView } from '../board/board.js';
import { useLanguage, useText } from '../i18n.js';
import { describeError } from '../ui/error-text.js';
import { IconButton } from '../ui/icon-button.js';
import { uiText } from '../ui/text.js';
import { useAction } from '../ui/use-action.js';
import { Actions } from './actions.js';
import { Announcer } from './announcer.js';
import { DrawCard } from './draw-card.js';
import { EntryBoard } from './entry-board.js';
import { type Entry, facesOf, hindrances } from './move-entry.js';
import { MoveList } from './move-list.js';
import { Offer, ResignDialog } from './offers.js';
import { PlayerBar } from './player-bar.js';
import { diceOf, lastMoveOf, sidesOf, turnsOf } from './position.js';
import { tableText } from './text.js';
import { useAssists } from './use-assists.js';
import { useChime } from './use-chime.js';
import { useEntry } from './use-entry.js';
import { useKeyboardFocus } from './use-keyboard-focus.js';
import { usePlayback } from './use-playback.js';
import { describeEnd, describeHindrances, describePosition, namesOf } from './wording.js';

export interface GameTableProps {
  readonly state: MatchState;
  /** The game on the board, from `storyOf`: the running one, or a finished one while the next is set up. */
  readonly game: GameStory | undefined;
  /** Null for a spectator. */
  readonly seat: Seat | null;
  /** Resolves once `state` shows the command's effect. A rejection is shown to the player. */
  send(command: MatchCommand): Promise<void>;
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
  const [stuck, setStuck] = useState<{ entry: Entry; from: number }>();
  const { isPending, error, run } = useAction();
  const [actedAt, setActedAt] = useState(0);
  const act = (command: MatchCommand): void => {
    if (isPending) return;
    setActedAt(state.seq);
    run(() => send(command));
  };

  const table = game?.table ?? state.table;
  const names = namesOf(state);
  const isRunning = state.stage === 'play' && !isHalted;
  const view = useView(table.variant, isFlipped ? opponentOf(seat ?? 'white') : (seat ?? 'white'));
  const [entry, setEntry] = useEntry(state.table, state.game, isRunning ? seat : null);
  const turns = turnsOf(game);
  const latest = turns.at(-1);
  const lastPlayed = turns.findLast(({ steps }) => steps);
  const playback = usePlayback(lastPlayed, seat);
  const sides = entry?.previous ? sidesOf(entry.turn.position, table.turn) : (playback ?? table.sides);
  const hasOffer = isRunning && (table.resignation !== null || table.phase === 'doubled');
  const mayResign = seat !== null && state.black !== null && state.stage !== 'ended' && !isHalted;
  const end = game && describeEnd(t, names, game);
  useAssists(state, isPending || isHalted ? null : seat, (command) =>
    !error || actedAt !== state.seq ? act(command) : undefined,
  );
  useChime(isRunning && table.phase !== 'draw' && actorOf(table) === seat);

  const root = useKeyboardFocus();
  const hasPanel = Boolean(panel);
  // biome-ignore lint/correctness/useExhaustiveDependencies: on a phone, the panel comes and goes above the board
  useEffect(() => void scrollTo({ top: 0 }), [hasPanel]);

  const showsEnd = end !== undefined && !playback;
  const dice = latest && !showsEnd ? diceOf(latest, latest.steps && !playback ? 0.8 : 0) : undefined;
  const complaint =
    stuck && stuck.entry === entry
      ? describeHindrances(t, hindrances(stuck.entry, stuck.from))
      : error && actedAt === state.seq
        ? describeError(error, language)
        : undefined;
  const bar = (barSeat: Seat, edge: 'top' | 'bottom'): ReactNode => (
    <PlayerBar
      state={state}
      seat={barSeat}
      side={sides[barSeat]}
      edge={edge}
      skew={skew}
      isConnected={connected?.[barSeat]}
    />
  );

  return (
    <div ref={root} className="table">
      {panel && <div className="table-panel">{panel}</div>}
      {bar(opponentOf(view.bottom), 'top')}
      <div className="table-board">
        <EntryBoard
          view={view}
          label={describePosition(t, names, sides)}
          sides={sides}
          cube={table.cube}
          dice={dice && entry ? { ...dice, faces: facesOf(entry) } : dice}
          lastMove={entry?.previous || playback ? undefined : lastMoveOf(lastPlayed)}
          input={
            entry && !isPending && !hasOffer
              ? { seat: table.turn, entry, onChange: setEntry, onStuck: (from) => setStuck({ entry, from }) }
              : undefined
          }
        >
          {isRunning && game && game.draw.length > 0 && table.turnsPlayed === 0 && !hasOffer && (
            <DrawCard view={view} game={game} names={names} />
          )}
          {hasOffer && <Offer table={table} names={names} seat={seat} act={act} />}
          {showsEnd && <strong className="board-card">{end}</strong>}
        </EntryBoard>
      </div>
      {bar(view.bottom, 'bottom')}
      {!panel && (
        <Actions
          state={state}
          seat={seat}
          entry={entry}
          isPending={isPending}
          complaint={complaint}
          onEntry={setEntry}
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
          act={act}
          onClose={() => setIsResigning(false)}
        />
      )}
    </div>
  );
}
