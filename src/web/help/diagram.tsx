import '../review/review.css';
import type { ReactNode } from 'react';
import type { Variant } from '../../game/rules/index.js';
import { Board, useView } from '../board/board.js';
import { centreOf, pointBox, type Shape } from '../board/geometry.js';
import { PlayArrows } from '../review/play-arrows.js';
import type { Lesson } from './lessons.js';

/** White's way from point 24 round to home. */
function Route({ shape }: { shape: Shape }): ReactNode {
  const [start, corner, end] = [24, 13, 1].map((point) => centreOf(pointBox(shape, point)).x) as [
    number,
    number,
    number,
  ];
  const [top, bottom] = [0.36 * shape.height, 0.64 * shape.height];
  const bend = corner + 2 * shape.pointWidth;
  const d = `M${start} ${top}H${bend}C${corner} ${top} ${corner} ${bottom} ${bend} ${bottom}H${end}m-28 -18l28 18l-28 18`;
  return (
    <g className="review-arrows best">
      <path className="edge" d={d} />
      <path d={d} />
    </g>
  );
}

interface DiagramProps {
  readonly variant: Variant;
  readonly lesson: Lesson;
  readonly label: string;
}

export function Diagram({ variant, lesson, label }: DiagramProps): ReactNode {
  const { position, showsRoute, roll, play, refused, cube } = lesson;
  // The words say where home is, so the board is not turned to the player's taste.
  const view = { ...useView(variant, 'white'), isMirrored: false };
  const mover = { view, seat: 'white', side: position.own } as const;
  return (
    <Board
      view={view}
      label={label}
      sides={{ white: position.own, black: position.opp }}
      cube={cube}
      dice={roll && { id: 0, seat: 'white', faces: roll.map((value) => ({ value, spent: 0 })) }}
      marks={
        <>
          {showsRoute && <Route shape={view.shape} />}
          {refused && <PlayArrows {...mover} steps={refused.steps.slice(-1)} kind="made" />}
          {play && <PlayArrows {...mover} steps={play} kind="best" />}
        </>
      }
    />
  );
}
