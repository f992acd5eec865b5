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
}

/** `seat` is null for whoever may not play now. */
export function useTurn(state: MatchState, seat: Seat | null, { isPending, error, act }: Commands): OwnTurn {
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

  const isFree = seat !== null && !isPending && isToAct(state, seat) && !table.resignation;
  const when = (isPossible: unknown, deed: () => void): Deed => (isFree && isPossible ? deed : undefined);
  const move = (next: MoveDraft): void => {
    setDraft(playForced ? withForcedRest(next) : next);
    setLastByHand(turnId(game, table.turnsPlayed));
  };
  const mayFinish = seat !== null && !isFinishing && isRunIn(table.variant, positionOf(table, seat));
  return {
    draft,
    // A player who has begun a forced move themselves is left to end it.
    assist: isPending || error || (draft?.previous && !isFinishing) ? undefined : assist,
    lastByHand,
    move: isFree && draft ? move : undefined,
    roll: when(table.phase === 'roll', () => act({ type: 'roll' })),
    double: when(seat && mayDouble(table, seat), () => act({ type: 'double' })),
    swap: when(draft?.options.length, () => draft && setDraft(swapDice(draft))),
    undo: when(draft?.previous, () => draft && setDraft(undo(draft))),
    confirm: when(draft?.options.length === 0, () => draft && act({ type: 'play', steps: draft.turn.steps })),
    finish: mayFinish ? () => setFinishedGame(game) : undefined,
    stopFinishing: isFinishing ? () => setFinishedGame(undefined) : undefined,
  };
}
