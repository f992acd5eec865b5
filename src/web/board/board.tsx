import './board.css';
import type { ReactNode } from 'react';
import type { Table } from '../../game/match/index.js';
import { type BySeat, SEATS, type Seat, type Side, type Variant } from '../../game/rules/index.js';
import { usePreferences } from '../preferences.js';
import { useMedia } from '../ui/use-media.js';
import { BorneOff, Checkers, type Held, MoveMarks, StackCounts, translate } from './checkers.js';
import { DieFace } from './die.js';
import { asSeen, barBox, centreOf, diceBox, LOW, TALL, type View, WIDE } from './geometry.js';
import { Surface } from './surface.js';

export interface ShownDice {
  /** Dice with a new id are seen to be thrown. */
  readonly id: number;
  readonly seat: Seat;
  /** Left to right, each with the share of it that has been played, from 0 to 1. */
  readonly faces: readonly { readonly value: number; readonly spent: number }[];
}

export interface ShownCube extends NonNullable<Table['cube']> {
  /** Who has been doubled, and has yet to answer. */
  readonly offeredTo?: Seat | undefined;
}

export interface BoardProps {
  readonly view: View;
  /** The position in words, for those who cannot see it. */
  readonly label: string;
  readonly sides: BySeat<Side>;
  readonly cube?: ShownCube | null;
  readonly dice?: ShownDice | undefined;
  /** Who moved last, and how their checkers stood before. */
  readonly lastMove?: { readonly seat: Seat; readonly before: Side } | undefined;
  readonly held?: Held | undefined;
  /** Drawn over the pieces, in the board's own coordinates. */
  readonly marks?: ReactNode;
  /** HTML laid over the board. */
  readonly children?: ReactNode;
}

/** The board that suits this screen and this player. The queries are those of the table's layouts. */
export function useView(variant: Variant, bottom: Seat): View {
  const isUpright = useMedia('(width < 36rem) and (orientation: portrait)');
  const isLow = useMedia('(height < 30rem) and (orientation: landscape)');
  const isMirrored = usePreferences(({ homeSide }) => homeSide === 'left');
  return { shape: isUpright ? TALL : isLow ? LOW : WIDE, variant, bottom, isMirrored };
}

function Cube({ view, cube: { value, owner, offeredTo } }: { view: View; cube: ShownCube }): ReactNode {
  const bar = asSeen(view, barBox(view.shape));
  const { x, y } = centreOf(bar);
  const toward = offeredTo ?? owner;
  const reach = offeredTo ? bar.height * 0.33 : bar.height / 2 - 26;
  const shift = toward ? (toward === view.bottom ? reach : -reach) : 0;
  return (
    <g className="cube" data-offered={offeredTo !== undefined} style={translate({ x, y: y + shift })}>
      <g>
        <rect className="cube-body" x={-24} y={-24} width={48} height={48} rx={9} />
        <text>{offeredTo ? value * 2 : value}</text>
      </g>
    </g>
  );
}

function Dice({ view, dice: { seat, faces } }: { view: View; dice: ShownDice }): ReactNode {
  const { x, y } = centreOf(diceBox(view, seat));
  const { dieSize } = view.shape;
  return faces.map(({ value, spent }, index) => (
    <g
      key={faces[0]?.value === faces[1]?.value ? index : value}
      className="thrown-die"
      style={{ ...translate({ x: x + (index - 0.5) * dieSize * 1.25, y }), opacity: 1 - spent * 0.68 }}
    >
      <g transform={`scale(${dieSize / 100})`}>
        <DieFace value={value} seat={seat} hasShade />
      </g>
    </g>
  ));
}

/** Draws a position. It takes no input: see `DraftBoard`. */
export function Board(props: BoardProps): ReactNode {
  const { view, label, sides, cube, dice, lastMove, held, marks, children } = props;
  const { width, height } = view.shape;
  const { boardStyle: style, showNumbers } = usePreferences();
  return (
    <div className="board" data-style={style} data-numbers={showNumbers}>
      <svg viewBox={`0 0 ${width} ${height}`} role="img" aria-label={label}>
        <Surface {...view} />
        {cube && <Cube view={view} cube={cube} />}
        {SEATS.map((seat) => (
          <g key={seat}>
            <BorneOff view={view} seat={seat} side={sides[seat]} />
            <Checkers view={view} seat={seat} side={sides[seat]} held={held} />
            <StackCounts view={view} seat={seat} side={sides[seat]} />
          </g>
        ))}
        {lastMove && <MoveMarks view={view} side={sides[lastMove.seat]} {...lastMove} />}
        {dice && <Dice key={dice.id} view={view} dice={dice} />}
        {marks}
      </svg>
      {children}
    </div>
  );
}
