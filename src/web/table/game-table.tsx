import './table.css';
import './cards.css';
import './layout.css';
import './layout-sideways.css';
import { ChevronDown, ChevronLeft, ChevronRight, Flag, Lightbulb } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { GameStory } from '../../formats/story.js';
import type { MatchState } from '../../game/match/index.js';
import type { MatchCommand } from '../../game/protocol/index.js';
import { type BySeat, opponentOf, type Seat } from '../../game/rules/index.js';
import { useView } from '../board/board.js';
import { useLanguage, useText } from '../i18n.js';
import { usePreferences } from '../preferences.js';
import { describeError } from '../ui/error-text.js';
import { IconButton } from '../ui/icon-button.js';
import { Actions } from './actions.js';
import { Announcer } from './announcer.js';
import { isToAct } from './assists.js';
import type { Hindrance, MoveDraft } from './draft.js';
import { DraftBoard } from './draft-board.js';
import { DrawCard } from './draw-card.js';
import { useLesson } from './lessons.js';
import { MoveList } from './move-list.js';
import { PlayerBar } from './player-bar.js';
import { sceneAfter } from './position.js';
import { Prompt } from './prompt.js';
import { leastResignation, ResignCard } from './resign-card.js';
import { TableHead } from './table-head.js';
import { guardTaps } from './tap-guard.js';
import { tableText } from './text.js';
import { useAssist } from './use-assist.js';
import { type Send, useCommands } from './use-commands.js';
import { turnId } from './use-draft.js';
import { useHint } from './use-hint.js';
import { useKeyboardFocus } from './use-keyboard-focus.js';
import { useLookBack } from './use-look-back.js';
import { isResignation, useQuestion, type Warn } from './use-question.js';
import { useScene } from './use-scene.js';
import { useSceneCues } from './use-scene-cues.js';
import { useTableKeys } from './use-table-keys.js';
import { useTurn } from './use-turn.js';
import { useWakeLock } from './use-wake-lock.js';
import { describeEnd, describeHindrances, describePosition, namesOf } from './wording.js';

export interface GameTableProps {
  readonly state: MatchState;
  /** From `storyOf`, up to the one on the board: the running game, or a finished one while the next is set up. */
  readonly games: readonly GameStory[];
  /** Null for a spectator. */
  readonly seat: Seat | null;
  readonly send: Send;
  /** Gives a hint, where help is allowed. */
  advise?(): Promise<MatchCommand | undefined>;
  readonly warn?: Warn | undefined;
  /** The link is down, so what the player does waits to be sent. */
  readonly isOffline?: boolean;
  /** Takes no input, and does nothing for the player. */
  readonly isHalted?: boolean;
  /** The clock of whoever keeps the time, less this device's. */
  readonly skew?: number;
  readonly connected?: BySeat<boolean> | undefined;
  /** What needs attention before or after a game. It lies over the buttons, and moves nothing. */
  readonly panel?: ReactNode;
  /** The mark of how the proof of the dice stands. */
  readonly proof?: ReactNode;
  /** A line under the board. */
  readonly footer?: ReactNode;
  /** Under the move list. */
  readonly aside?: ReactNode;
  /** More icon buttons, beside Flip. */
  readonly tools?: ReactNode;
}

/** All that one sees and does at a match, whatever runs it. Give each match its own `key`. */
export function GameTable(props: GameTableProps): ReactNode {
  const { state, games, seat, advise, isHalted = false, isOffline = false, panel, footer, aside } = props;
  const t = useText(tableText);
  const language = useLanguage();
  const colour = usePreferences(({ checkerColour }) => checkerColour);
  const [isFlipped, setIsFlipped] = useState(false);
  const [stuck, setStuck] = useState<{ draft: MoveDraft | undefined; hindrances: readonly Hindrance[] }>();
  const [foldedAt, setFoldedAt] = useState<string>();

  const game = games.at(-1);
  const table = game?.table ?? state.table;
  const names = namesOf(state);
  const isRunning = state.stage === 'play' && !state.pause.isOn && !isHalted;
  const isPlaying = seat !== null && state.black !== null && state.stage !== 'ended' && !isHalted;
  const hasOffer = isRunning && (table.resignation !== null || table.phase === 'doubled');
  const occasion = [state.game, state.stage, state.pause.isOn, isHalted, hasOffer].join();
  const view = useView(table.variant, isFlipped ? opponentOf(seat ?? 'white') : (seat ?? 'white'));

  const commands = useCommands(state, props.send);
  const lookBack = useLookBack(games, occasion);
  const { moment } = lookBack;
  const questions = useQuestion(state, `${occasion} ${moment?.index}`, commands, props.warn);
  const { question } = questions;
  const resignation = isResignation(question?.intent) ? question.intent : undefined;
  const showsPanel = Boolean(panel) && foldedAt !== occasion && !resignation;
  const turn = useTurn(state, isRunning ? seat : null, commands, questions);
  const { draft } = turn;
  const { scene: present, isMoving } = useScene(table, game, turn);
  const scene = moment ? sceneAfter(moment.game, moment.index) : present;
  const hint = useHint(state, turn, isRunning && isToAct(state, seat) && !moment ? advise : undefined);
  const isChoosing = (turn.roll || turn.move) && !turn.assist && !moment;
  const lesson = useLesson(isChoosing ? turnId(state.game, table.turnsPlayed) : undefined, draft);
  const end = game && !isMoving ? describeEnd(t, names, game) : undefined;

  useAssist(isMoving ? undefined : turn.assist, commands.act);
  useSceneCues(
    present,
    end && seat && table.result ? (table.result.winner === seat ? 'won' : 'lost') : undefined,
  );
  useTableKeys(turn, questions, lookBack, hint);
  useKeyboardFocus();
  useWakeLock(isPlaying);

  const error = commands.error ?? questions.error ?? hint.error;
  const complaint =
    draft && stuck?.draft === draft
      ? describeHindrances(t, draft, stuck.hindrances)
      : error
        ? describeError(error, language)
        : undefined;
  const bar = (barSeat: Seat, edge: 'top' | 'bottom'): ReactNode => (
    <PlayerBar
      state={state}
      seat={barSeat}
      side={scene.sides[barSeat]}
      edge={edge}
      skew={props.skew ?? 0}
      // A page that has left the match cannot know whose clock runs.
      showsClock={!(isHalted && isOffline)}
      isConnected={props.connected?.[barSeat]}
    />
  );
  const cards = (
    <>
      {isRunning && game && game.draw.length > 0 && table.turnsPlayed === 0 && !draft?.previous && (
        <DrawCard view={view} game={game} names={names} />
      )}
      {end && <strong className="board-card">{end}</strong>}
    </>
  );

  return (
    <div
      ref={guardTaps}
      className="table"
      data-colours={seat && colour === opponentOf(seat) ? 'swapped' : undefined}
    >
      {showsPanel && (
        <div className="table-panel" tabIndex={-1}>
          {games.some(({ actions }) => actions.length > 0) && (
            <IconButton icon={ChevronDown} label={t('foldPanel')} onClick={() => setFoldedAt(occasion)} />
          )}
          {panel}
        </div>
      )}
      {bar(opponentOf(view.bottom), 'top')}
      <div className="table-board">
        <DraftBoard
          view={view}
          label={describePosition(t, names, scene.sides)}
          {...scene}
          input={
            seat && isRunning && !moment
              ? { seat, turn, lesson, onStuck: (hindrances) => setStuck({ draft, hindrances }) }
              : undefined
          }
        >
          {seat && resignation ? (
            <ResignCard {...{ state, seat }} chosen={resignation} onChoose={questions.ask} />
          ) : (
            !moment && cards
          )}
        </DraftBoard>
      </div>
      {bar(view.bottom, 'bottom')}
      <Actions
        {...{ turn, questions }}
        isSeated={seat !== null}
        hasCube={table.cube !== null}
        wayBack={
          panel ? ['showPanel', () => setFoldedAt(undefined)] : moment && ['backToGame', lookBack.leave]
        }
        isCovered={showsPanel}
      >
        <Prompt
          {...{ state, game, seat, turn, moment, question, isOffline, complaint, lesson }}
          pending={commands.pending}
          advice={hint.command}
        />
      </Actions>
      <div className="table-tools">
        {props.proof}
        <IconButton
          icon={ChevronLeft}
          label={t('previous')}
          aria-disabled={!lookBack.back}
          onClick={lookBack.back}
        />
        <IconButton
          icon={ChevronRight}
          label={t('next')}
          aria-disabled={!lookBack.forward}
          onClick={lookBack.forward}
        />
        {advise && (
          <IconButton icon={Lightbulb} label={t('hint')} aria-disabled={!hint.ask} onClick={hint.ask} />
        )}
        {seat && (
          <IconButton
            icon={Flag}
            label={t('resign')}
            data-action="resign"
            aria-disabled={!isPlaying}
            onClick={() => isPlaying && questions.ask(leastResignation(state, seat))}
          />
        )}
      </div>
      <TableHead terms={state.terms} game={moment?.game ?? game} onFlip={() => setIsFlipped(!isFlipped)}>
        {props.tools}
      </TableHead>
      <MoveList
        game={moment?.game ?? game}
        names={names}
        selected={moment && (moment.game.actions[moment.index]?.seq ?? 0)}
        onSelect={lookBack.seek}
      />
      {aside && <div className="table-aside">{aside}</div>}
      {footer && <div className="table-footer">{footer}</div>}
      <Announcer game={game} names={names} />
    </div>
  );
}
