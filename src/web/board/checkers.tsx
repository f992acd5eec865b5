import { type ReactNode, useState } from 'react';
import { BAR, CHECKERS, checkersOn, OFF, type Seat, type Side } from '../../game/rules/index.js';
import { CHECKER_SIZE, checkerSpot, placeBox, rowsAt, type Spot, type View } from './geometry.js';
import { restack, type Stacks } from './stacks.js';

export const RADIUS = CHECKER_SIZE / 2 - 1;

/** The top checker of a place, while a finger holds it. */
export interface Held {
  readonly seat: Seat;
  readonly from: number;
  readonly at: Spot;
}

export function translate({ x, y }: Spot): { transform: string } {
  return { transform: `translate(${x}px, ${y}px)` };
}

export function CheckerFace({ seat }: { seat: Seat }): ReactNode {
  return (
    <g className={`checker-face ${seat}`}>
      <circle className="shade" r={RADIUS} cy={2.5} />
      <circle className="body" r={RADIUS} />
      <circle r={RADIUS} fill="url(#gloss)" />
      <circle className="groove" r={RADIUS * 0.66} />
    </g>
  );
}

function useStacks(side: Side): Stacks {
  const [known, setKnown] = useState(() => ({ side, stacks: restack(undefined, side) }));
  if (known.side.every((count, place) => count === side[place])) return known.stacks;
  const stacks = restack(known.stacks, side);
  setKnown({ side, stacks });
  return stacks;
}

interface SideProps {
  readonly view: View;
  readonly seat: Seat;
  readonly side: Side;
}

export function Checkers({ view, seat, side, held }: SideProps & { held: Held | undefined }): ReactNode {
  const checkers = useStacks(side).flatMap((stack, place) =>
    stack.map((name, level) => {
      const isHeld = held?.seat === seat && held.from === place && level === stack.length - 1;
      return { name, place, isHeld, spot: isHeld ? held.at : checkerSpot(view, seat, place, level) };
    }),
  );
  // An element that changes its place among its siblings would jump instead of sliding.
  return checkers
    .sort((a, b) => a.name - b.name)
    .map(({ name, place, isHeld, spot }) => (
      <g
        key={name}
        className="checker"
        data-off={place === OFF}
        data-hit={place === BAR}
        data-held={isHeld}
        style={translate(spot)}
      >
        <CheckerFace seat={seat} />
      </g>
    ));
}

/** The numbers on stacks that are too tall to show. */
export function StackCounts({ view, seat, side }: SideProps): ReactNode {
  return [...side.entries()]
    .filter(([place, count]) => place !== OFF && count > rowsAt(view, place))
    .map(([place, count]) => (
      <text key={place} className={`stack-count ${seat}`} {...checkerSpot(view, seat, place, count)}>
        {count}
      </text>
    ));
}

/** Borne-off checkers, lying on edge in their tray. */
export function BorneOff({ view, seat, side }: SideProps): ReactNode {
  const { x, y, width, height } = placeBox(view, seat, OFF);
  const pitch = (height - 4) / CHECKERS;
  const tops = Array.from({ length: checkersOn(side, OFF) }, (_, level) =>
    seat === view.bottom ? y + height - 1 - (level + 1) * pitch : y + 3 + level * pitch,
  );
  return tops.map((top) => (
    <rect
      key={top}
      className={`slab ${seat}`}
      x={x + 3}
      y={top}
      width={width - 6}
      height={pitch - 2}
      rx={4}
    />
  ));
}

/** Rings where a move took checkers from, and dots on those that it brought. */
export function MoveMarks({ view, seat, side, before }: SideProps & { before: Side }): ReactNode {
  const marks = [...side.entries()].flatMap(([place, count]) => {
    const was = checkersOn(before, place);
    const low = Math.min(was, count);
    const shown = place === OFF ? 0 : Math.min(Math.max(was, count), rowsAt(view, place)) - low;
    const isNumbered = count > rowsAt(view, place);
    return Array.from({ length: Math.max(0, shown) }, (_, index) => ({
      hasArrived: count > was,
      spot: checkerSpot(view, seat, place, low + index),
    })).slice(0, isNumbered ? -1 : undefined);
  });
  return marks.map(({ hasArrived, spot: { x, y } }) => (
    <circle
      key={`${x} ${y}`}
      className={hasArrived ? 'mark arrived' : 'mark left'}
      cx={x}
      cy={y}
      r={hasArrived ? 7 : RADIUS - 5}
    />
  ));
}
