import { type KeyboardEvent, type PointerEvent, type ReactNode, useRef, useState } from 'react';
import { BAR, checkersOn, OFF, type Seat } from '../../game/rules/index.js';
import { Board, type BoardProps } from '../board/board.js';
import type { Held } from '../board/checkers.js';
import { cover, diceBox, POINTS, placeAt, type Spot, touchBox } from '../board/geometry.js';
import { useText } from '../i18n.js';
import { LessonMark, MoveHints, UnthrownDice } from './board-hints.js';
import { bring, type Hindrance, hindrances, hindrancesTo, type MoveDraft, reachable, tap } from './draft.js';
import { type Gesture, noteGesture } from './lessons.js';
import { tableText } from './text.js';
import type { OwnTurn } from './use-turn.js';

/** In the order that a checker travels, which is also the order of the Tab key. */
const PLACES = [BAR, ...POINTS.toReversed(), OFF];
/** A finger that wanders less than this, in pixels, has tapped. */
const DRAG_THRESHOLD = 9;
const ARROWS: Readonly<Record<string, number>> = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 };
const DICE_GESTURES = ['roll', 'swap'] as const;

export interface BoardInput {
  readonly seat: Seat;
  readonly turn: Pick<OwnTurn, 'draft' | 'assist' | 'move' | 'roll' | 'swap'>;
  readonly lesson: Gesture | undefined;
  /** The player tried a step that cannot be made. */
  onStuck(hindrances: readonly Hindrance[]): void;
}

function moveFocus(event: KeyboardEvent<HTMLButtonElement>): void {
  const direction = ARROWS[event.key];
  const stops = [
    ...(event.currentTarget.parentElement?.querySelectorAll<HTMLElement>('[data-movable=true]') ?? []),
  ];
  if (!direction || stops.length === 0) return;
  event.preventDefault();
  stops.at((stops.indexOf(event.currentTarget) + direction) % stops.length)?.focus();
}

/** The player's dice roll and swap. They never confirm: a tap meant to swap them would end the turn. */
function DiceButton({ view, seat, turn }: Pick<BoardProps, 'view'> & BoardInput): ReactNode {
  const t = useText(tableText);
  const gesture = DICE_GESTURES.find((each) => turn[each]);
  const onClick = (): void => {
    if (!gesture) return;
    noteGesture(gesture);
    turn[gesture]?.();
  };
  return (
    <button
      type="button"
      className="board-spot dice"
      style={cover(view.shape, diceBox(view, seat))}
      tabIndex={gesture === 'swap' ? 0 : -1}
      data-action={gesture}
      data-ready={gesture !== undefined}
      aria-disabled={!gesture}
      aria-label={t(`dice-${gesture ?? 'roll'}`)}
      onClick={onClick}
    />
  );
}

/** The board, with a button over each place while there is a move to make by tap, drag or key. */
export function DraftBoard(props: BoardProps & { input: BoardInput | undefined }): ReactNode {
  const { input, children, ...board } = props;
  const { view } = board;
  const t = useText(tableText);
  const [pointedAt, setPointedAt] = useState<number>();
  const [dragged, setDragged] = useState<Held>();
  const press = useRef<{ start: Spot; isDrag: boolean } | undefined>(undefined);
  const draft = input?.turn.move && input.turn.draft;
  const held = draft && dragged;

  const spotOf = ({ currentTarget, clientX, clientY }: PointerEvent): Spot => {
    const frame = (currentTarget.parentElement ?? currentTarget).getBoundingClientRect();
    const scale = view.shape.width / frame.width;
    return { x: (clientX - frame.left) * scale, y: (clientY - frame.top) * scale };
  };

  const placeButton = ({ seat, turn, onStuck }: BoardInput, draft: MoveDraft, place: number): ReactNode => {
    const count = checkersOn(draft.turn.position.own, place);
    const tapped = tap(draft, place);
    const make = (gesture: Gesture, next: MoveDraft): void => {
      noteGesture(gesture);
      turn.move?.(next);
    };
    const goTo = (to: number, gesture: Gesture, from?: number): void => {
      const next = from === undefined ? bring(draft, to) : reachable(draft, from).get(to);
      if (next) make(gesture, next);
      else onStuck(hindrancesTo(draft, to, from));
    };
    const onTap = (): void => {
      if (tapped) make('move', tapped);
      else if (place === OFF) goTo(OFF, 'bearOff');
      else if (count === 0) goTo(place, 'point');
      else onStuck(hindrances(draft, place));
    };
    return (
      <button
        key={place}
        type="button"
        className="board-spot"
        style={cover(view.shape, touchBox(view, seat, place))}
        data-place={place}
        data-movable={tapped !== undefined}
        tabIndex={tapped ? 0 : -1}
        aria-label={t('placeLabel', { place: String(place), count })}
        onClick={({ detail }) => (detail === 0 || !press.current?.isDrag) && onTap()}
        onKeyDown={moveFocus}
        onFocus={({ currentTarget }) => currentTarget.matches(':focus-visible') && setPointedAt(place)}
        onBlur={() => setPointedAt(undefined)}
        onPointerEnter={() => setPointedAt(place)}
        onPointerLeave={() => setPointedAt(undefined)}
        onPointerDown={(event) => {
          press.current = { start: { x: event.clientX, y: event.clientY }, isDrag: false };
          if (tapped && event.button === 0) event.currentTarget.setPointerCapture(event.pointerId);
        }}
        onPointerMove={(event) => {
          if (!tapped || !press.current || !event.currentTarget.hasPointerCapture(event.pointerId)) return;
          const { start } = press.current;
          press.current.isDrag ||=
            Math.hypot(event.clientX - start.x, event.clientY - start.y) > DRAG_THRESHOLD;
          if (press.current.isDrag) setDragged({ seat, from: place, at: spotOf(event) });
        }}
        onPointerUp={(event) => {
          setDragged(undefined);
          const to = press.current?.isDrag ? placeAt(view, seat, spotOf(event)) : undefined;
          if (to !== undefined && to !== place) goTo(to, 'move', place);
        }}
        onPointerCancel={() => setDragged(undefined)}
      />
    );
  };

  const marks = input && (
    <>
      {draft && <MoveHints view={view} seat={input.seat} draft={draft} pointedAt={pointedAt} held={held} />}
      {input.turn.roll && !input.turn.assist && <UnthrownDice view={view} seat={input.seat} />}
      {input.lesson && <LessonMark view={view} seat={input.seat} lesson={input.lesson} draft={draft} />}
    </>
  );
  return (
    <Board
      {...board}
      held={held}
      marks={
        <>
          {board.marks}
          {marks}
        </>
      }
    >
      {draft && PLACES.map((place) => placeButton(input, draft, place))}
      {input && <DiceButton view={view} {...input} />}
      {children}
    </Board>
  );
}
