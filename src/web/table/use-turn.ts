import { useMemo, useState } from 'react';
import { type MatchState, mayDouble, positionOf } from '../../game/match/index.js';
import type { MatchCommand } from '../../game/protocol/index.js';
import type { Seat } from '../../game/rules/index.js';
import { usePreferences } from '../preferences.js';
import { assistFor, isToAct } from './assists.js';
import { type MoveDraft, swapDice, undo, withForcedRest } from './draft.js';
import { isRunIn } from './race.js';
import type { Commands } from './use-commands.js';
import { turnId, useDraft } from './use-draft.js';
import { type Decision, type Intent, isResignation, type Questions } from './use-question.js';

/** Something that the player can do, if they can do it now. */
export type Deed = (() => void) | undefined;

/** The player's turn, and all that they can do in it, by whatever button, gesture or key. */
export interface OwnTurn {
  readonly draft: MoveDraft | undefined;
  /** What the table is about to do for the player. */
  readonly assist: MatchCommand | undefined;
  /** The latest turn in which the player moved a checker themselves, as `turnId` names it. */
  readonly lastByHand: string | undefined;
  readonly move: ((draft: MoveDraft) => void) | undefined;
  readonly roll: Deed;
  readonly double: Deed;
  readonly swap: Deed;
  readonly undo: Deed;
  readonly confirm: Deed;
  readonly finish: Deed;
  readonly stopFinishing: Deed;
  /** What the opponent has offered, while the answer is the player's to give. */
  readonly offer: 'double' | 'resignation' | undefined;
  readonly take: Deed;
  readonly drop: Deed;
  readonly accept: Deed;
  readonly decline: Deed;
  /** Says Yes to the open question. */
  readonly agree: Deed;
}

/** `seat` is null for whoever may not play now. */
export function useTurn(
  state: MatchState,
  seat: Seat | null,
  commands: Commands,
  questions: Questions,
): OwnTurn {
  const { question, ask, decide, withdraw } = questions;
  const isPending = commands.pending !== undefined || questions.isPending;
  const { table, game } = state;
  const { autoRoll, playForced } = usePreferences();
  const [draft, setDraft] = useDraft(table, game, seat);
  const [finishedGame, setFinishedGame] = useState<number>();
  const [lastByHand, setLastByHand] = useState<string>();
  const isFinishing = seat !== null && finishedGame === game;
  const assist = useMemo(
    () => assistFor(state, seat, { autoRoll, playForced, isFinishing }),
    [state, seat, autoRoll, playForced, isFinishing],
  );

  const isAwaited = seat !== null && isToAct(state, seat);
  const offered = table.resignation ? 'resignation' : table.phase === 'doubled' ? 'double' : undefined;
  const offer = isAwaited ? offered : undefined;
  const isFree = isAwaited && !isPending && !offer;
  const canDouble = seat !== null && mayDouble(table, seat);
  const mayFinish =
    seat !== null && !offered && !isFinishing && isRunIn(table.variant, positionOf(table, seat));

  const when = (isPossible: unknown, deed: () => void): Deed => (isFree && isPossible ? deed : undefined);
  const askAbout = (decision: Decision): void => decide(decision, () => true);
  const answer = (to: OwnTurn['offer'], decision: Decision): Deed =>
    offer === to && !isPending ? () => askAbout(decision) : undefined;
  const change = (next: MoveDraft): void => {
    withdraw();
    setDraft(next);
  };
  const move = (next: MoveDraft): void => {
    change(playForced ? withForcedRest(next) : next);
    setLastByHand(turnId(game, table.turnsPlayed));
  };
  const confirm = ({ turn: { steps } }: MoveDraft): void =>
    decide({ type: 'play', steps }, (lastTap) => lastTap === 'cover' && steps.length > 0);
  const agree = (intent: Intent): void => {
    withdraw();
    if (intent.type === 'finish') setFinishedGame(game);
    else if (isResignation(intent)) commands.actNext(intent);
    else commands.act(intent);
  };
  return {
    draft,
    // A player who has begun a forced move themselves is left to end it.
    assist: isPending || commands.error || (draft?.previous && !isFinishing) ? undefined : assist,
    lastByHand,
    move: isFree && draft ? move : undefined,
    // All that a roll can cost is the chance to double.
    roll: when(table.phase === 'roll', () => decide({ type: 'roll' }, (lastTap) => canDouble && !!lastTap)),
    double: when(canDouble, () => askAbout({ type: 'double' })),
    swap: when(draft?.options.length, () => draft && change(swapDice(draft))),
    undo: when(draft?.previous, () => draft && change(undo(draft))),
    confirm: when(draft?.options.length === 0, () => draft && confirm(draft)),
    finish: mayFinish ? () => ask({ type: 'finish' }) : undefined,
    stopFinishing: isFinishing ? () => setFinishedGame(undefined) : undefined,
    offer,
    take: answer('double', { type: 'take' }),
    drop: answer('double', { type: 'drop' }),
    accept: answer('resignation', { type: 'accept-resignation' }),
    decline: answer('resignation', { type: 'decline-resignation' }),
    agree: question && (() => agree(question.intent)),
  };
}
