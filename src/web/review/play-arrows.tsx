import './play-arrows.css';
import type { ReactNode } from 'react';
import { checkersOn, moveChecker, type Seat, type Side, type Step } from '../../game/rules/index.js';
import { checkerSpot, type View } from '../board/geometry.js';

const HEAD = 26;
/** How far an arrow bows from the straight line, as a share of its length. The two kinds bow opposite ways. */
const BOW = { made: -0.14, best: 0.14 };

interface PlayArrowsProps {
  readonly view: View;
  readonly seat: Seat;
  readonly side: Side;
  readonly steps: readonly Step[];
  readonly kind: keyof typeof BOW;
}

/** An arrow for each step, from where its checker stands to where it lands. */
export function PlayArrows({ view, seat, side, steps, kind }: PlayArrowsProps): ReactNode {
  const arrows = steps.map(([from, to], at) => {
    const now = steps.slice(0, at).reduce((moved, step) => moveChecker(moved, ...step), side);
    const start = checkerSpot(view, seat, from, checkersOn(now, from) - 1);
    const end = checkerSpot(view, seat, to, checkersOn(now, to));
    const [dx, dy] = [end.x - start.x, end.y - start.y];
    const bend = { x: start.x + dx / 2 - dy * BOW[kind], y: start.y + dy / 2 + dx * BOW[kind] };
    const angle = Math.atan2(end.y - bend.y, end.x - bend.x);
    const barb = (turn: number): string =>
      `${end.x - HEAD * Math.cos(angle + turn)} ${end.y - HEAD * Math.sin(angle + turn)}`;
    return `M${start.x} ${start.y}Q${bend.x} ${bend.y} ${end.x} ${end.y}M${barb(0.5)}L${end.x} ${end.y}L${barb(-0.5)}`;
  });
  return (
    <g className={`review-arrows ${kind}`}>
      <path className="edge" d={arrows.join('')} />
      <path d={arrows.join('')} />
    </g>
  );
}
