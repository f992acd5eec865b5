import { type KeyboardEvent, type PointerEvent, type ReactNode, useRef, useState } from 'react';
import { BAR, checkersOn, OFF, type Seat } from '../../rules/index.js';
import { Board, type BoardProps } from '../board/board.js';
import { CheckerFace, type Held, RADIUS, translate } from '../board/checkers.js';
import {
  checkerSpot,
  cover,
  diceBox,
  POINTS,
  placeAt,
  placeBox,
  type Spot,
  type View,
} from '../board/geometry.js';
import { useText } from '../i18n.js';
import { type Draft, reachable, swapDice, tap } from './draft.js';
import { tableText } from './text.js';

/** In the order that a checker travels, which is also the order of the Tab key. */
const PLACES = [BAR, ...POINTS.toReversed()];
/** A finger that wanders less than this, in pixels, has tapped. */
const DRAG_THRESHOLD = 9;
const ARROWS: Readonly<Record<string, number>> = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 };

export interface BoardInput {
  readonly seat: Seat;
  readonly draft: Draft;
  onChange(draft: Draft): void;
  /** The player tried a checker that cannot move. */
  onStuck(from: number): void;
}

interface HintsProps {
  readonly view: View;
  readonly input: BoardInput;
  readonly pointedAt: number | undefined;
  readonly held: Held | undefined;
}

function Hints({ view, input: { seat, draft }, pointedAt, held }: HintsProps): ReactNode {
  const { own } = draft.turn.position;
  const from = held?.from ?? pointedAt;
  const origins = held ? [] : [...new Set(draft.options.map(({ step }) => step[0]))];
  const targets = from === undefined ? [] : [...reachable(draft, from).keys()];
  return (
    <>
      {origins.map((place) => {
        const { x, y } = checkerSpot(view, seat, place, checkersOn(own, place) - 1);
        return <circle key={`${x} ${y}`} className="movable" cx={x} cy={y} r={RADIUS - 1} />;
      })}
      {targets.map((place) => {
        if (place === OFF)
          return <rect key={place} className="target" rx={5} {...placeBox(view, seat, OFF)} />;
        const { x, y } = checkerSpot(view, seat, place, checkersOn(own, place));
        return <circle key={place} className="target" cx={x} cy={y} r={RADIUS / 2.4} />;
      })}
      {held && (
        <g style={translate(held.at)}>
          <CheckerFace seat={seat} />
        </g>
      )}
    </>
  );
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

/** The board, with a button over each place while there is a move to make by tap, drag or key. */
export function DraftBoard({
  input,
  children,
  ...board
}: BoardProps & { input: BoardInput | undefined }): ReactNode {
  const t = useText(tableText);
  const { view } = board;
  const [pointedAt, setPointedAt] = useState<number>();
  const [dragged, setDragged] = useState<Held>();
  const press = useRef<{ start: Spot; isDrag: boolean } | undefined>(undefined);
  const held = input && dragged;

  const spotOf = ({ currentTarget, clientX, clientY }: PointerEvent): Spot => {
    const frame = (currentTarget.parentElement ?? currentTarget).getBoundingClientRect();
    const scale = view.shape.width / frame.width;
    return { x: (clientX - frame.left) * scale, y: (clientY - frame.top) * scale };
  };

  const placeButton = ({ seat, draft, onChange, onStuck }: BoardInput, place: number): ReactNode => {
    const count = checkersOn(draft.turn.position.own, place);
    const tapped = tap(draft, place);
    const onTap = (): void => {
      if (tapped) onChange(tapped);
      else if (count > 0) onStuck(place);
    };
    return (
      <button
        key={place}
        type="button"
        className="board-spot"
        style={cover(view.shape, placeBox(view, seat, place))}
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
          const dropped = to === undefined ? undefined : reachable(draft, place).get(to);
          if (dropped) onChange(dropped);
        }}
        onPointerCancel={() => setDragged(undefined)}
      />
    );
  };

  return (
    <Board
      {...board}
      held={held}
      marks={input && <Hints view={view} input={input} pointedAt={pointedAt} held={held} />}
    >
      {input && PLACES.map((place) => placeButton(input, place))}
      {input && (
        <button
          type="button"
          className="board-spot dice"
          style={cover(view.shape, diceBox(view, input.seat))}
          aria-label={t('swapDice')}
          onClick={() => input.onChange(swapDice(input.draft))}
        />
      )}
      {children}
    </Board>
  );
}
