import { type ReactNode, useState } from 'react';
import { type MatchPosition, tableAt } from '../../engine/analysis/match-position.js';
import { makeId } from '../../engine/analysis/xgid.js';
import { positionOf } from '../../game/match/index.js';
import { opponentOf, type Seat, type Step } from '../../game/rules/index.js';
import { useView } from '../board/board.js';
import { cover, diceBox } from '../board/geometry.js';
import { useText } from '../i18n.js';
import { PlayArrows } from '../review/play-arrows.js';
import { beginDraft, facesOf, type Hindrance, type MoveDraft, swapDice, undo } from '../table/draft.js';
import { DraftBoard } from '../table/draft-board.js';
import { cubeOf, sidesOf } from '../table/position.js';
import { tableText } from '../table/text.js';
import { describeHindrances, describePosition } from '../table/wording.js';
import { BoardFrame } from './board-frame.js';
import { useSeatNames } from './seat-names.js';

interface PositionBoardProps {
  readonly position: MatchPosition;
  /** The player on turn, unless another is named. */
  readonly bottom?: Seat;
  /** Drawn as arrows until a checker is moved. */
  readonly best?: readonly Step[] | undefined;
  readonly made?: readonly Step[] | undefined;
  /** With it, the player on turn can be moved for. It is called at the play's last step, and the checkers go back. */
  readonly onPlay?: ((steps: readonly Step[]) => void) | undefined;
  /** With it, there are blank dice to tap. */
  readonly onRoll?: (() => void) | undefined;
}

/** A position, on which a play can be made by tap, drag or key. */
export function PositionBoard(props: PositionBoardProps): ReactNode {
  const { position, bottom = position.turn, best, made, onPlay, onRoll } = props;
  const { variant, turn: seat, roll } = position;
  const t = useText(tableText);
  const names = useSeatNames();
  const view = useView(variant, bottom);
  const table = tableAt(position);
  const id = makeId(position);
  const [edit, setEdit] = useState<{ id: string; draft: MoveDraft; hindrances?: readonly Hindrance[] }>();
  const edited = edit?.id === id ? edit : undefined;
  const draft = edited?.draft ?? (roll ? beginDraft(variant, positionOf(table, seat), roll) : undefined);
  const sides = draft ? sidesOf(draft.turn.position, seat) : position.sides;

  const move = (next: MoveDraft): void => {
    setEdit(next.options.length > 0 ? { id, draft: next } : undefined);
    if (next.options.length === 0) onPlay?.(next.turn.steps);
  };
  const input = {
    seat,
    lesson: undefined,
    turn: {
      draft,
      assist: undefined,
      roll: onRoll,
      move: onPlay && move,
      swap: onPlay && draft?.options.length ? () => move(swapDice(draft)) : undefined,
    },
    onStuck: (hindrances: readonly Hindrance[]) => draft && setEdit({ id, draft, hindrances }),
  };
  const arrows = { view, seat, side: sides[seat] };
  return (
    <BoardFrame view={view}>
      <DraftBoard
        view={view}
        label={describePosition(t, names, sides)}
        sides={sides}
        cube={cubeOf(table)}
        dice={draft && { id: 0, seat, faces: facesOf(draft) }}
        input={onPlay || onRoll ? input : undefined}
        marks={
          !draft?.previous && (
            <>
              {made && <PlayArrows {...arrows} steps={made} kind="made" />}
              {best && <PlayArrows {...arrows} steps={best} kind="best" />}
            </>
          )
        }
      >
        {draft?.previous && (
          <button
            type="button"
            className="button compact position-undo"
            style={cover(view.shape, diceBox(view, opponentOf(seat)))}
            onClick={() => move(undo(draft))}
          >
            {t('undo')}
          </button>
        )}
      </DraftBoard>
      {edited?.hindrances && (
        <p role="alert" className="small position-complaint">
          {describeHindrances(t, edited.draft, edited.hindrances)}
        </p>
      )}
    </BoardFrame>
  );
}
