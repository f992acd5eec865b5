import { BAR, OFF, rulesOf, type Seat, type Variant } from '../../game/rules/index.js';

export interface Spot {
  readonly x: number;
  readonly y: number;
}

export interface Box extends Spot {
  readonly width: number;
  readonly height: number;
}

interface Measures {
  readonly pointWidth: number;
  readonly barWidth: number;
  readonly trayWidth: number;
  readonly rim: number;
  /** The band above and below the field that carries the points' numbers. */
  readonly band: number;
  /** Checkers shown on a point before the top one takes a number. */
  readonly rows: number;
  readonly middle: number;
  readonly dieSize: number;
}

export interface Shape extends Measures {
  readonly width: number;
  readonly height: number;
}

export const CHECKER_SIZE = 58;
const POINTS_IN_QUARTER = 6;
export const POINTS = Array.from({ length: 24 }, (_, index) => index + 1);

function shapeOf(measures: Measures): Shape {
  const { pointWidth, barWidth, trayWidth, rim, band, rows, middle } = measures;
  return {
    ...measures,
    width: 2 * POINTS_IN_QUARTER * pointWidth + barWidth + trayWidth + 3 * rim,
    height: 2 * (band + rows * CHECKER_SIZE) + middle,
  };
}

export const WIDE = shapeOf({
  pointWidth: 65,
  barWidth: 62,
  trayWidth: 56,
  rim: 16,
  band: 28,
  rows: 5,
  middle: 96,
  dieSize: 60,
});
/** A phone has height to spare and no width: thin rims leave it all to the points. */
export const TALL = shapeOf({
  pointWidth: 60,
  barWidth: 56,
  trayWidth: 48,
  rim: 5,
  band: 32,
  rows: 6,
  middle: 112,
  dieSize: 84,
});
/** A phone on its side has neither to spare. */
export const LOW = shapeOf({
  pointWidth: 62,
  barWidth: 56,
  trayWidth: 44,
  rim: 5,
  band: 28,
  rows: 5,
  middle: 88,
  dieSize: 70,
});

/** A board of some shape, seen by the player at its bottom. */
export interface View {
  readonly shape: Shape;
  readonly variant: Variant;
  readonly bottom: Seat;
  /** The bottom player bears off to the left. */
  readonly isMirrored: boolean;
}

/** A shape has its trays on the right. This gives any box of it as the view shows it. */
export function asSeen({ shape, isMirrored }: View, box: Box): Box {
  return isMirrored ? { ...box, x: shape.width - box.x - box.width } : box;
}

export function halfBox({ rim, band, pointWidth, barWidth, height }: Shape, half: 'left' | 'right'): Box {
  const width = POINTS_IN_QUARTER * pointWidth;
  return { x: half === 'left' ? rim : rim + width + barWidth, y: band, width, height: height - 2 * band };
}

export function barBox(shape: Shape): Box {
  const left = halfBox(shape, 'left');
  return { ...left, x: left.x + left.width, width: shape.barWidth };
}

export function centreOf({ x, y, width, height }: Box): Spot {
  return { x: x + width / 2, y: y + height / 2 };
}

/** The half-height column of a point, by the bottom player's number for it. */
export function pointBox(shape: Shape, point: number): Box {
  const isTop = point > 2 * POINTS_IN_QUARTER;
  const column = isTop ? point - 13 : 12 - point;
  const half = halfBox(shape, column < POINTS_IN_QUARTER ? 'left' : 'right');
  return {
    x: half.x + (column % POINTS_IN_QUARTER) * shape.pointWidth,
    y: isTop ? half.y : shape.height / 2,
    width: shape.pointWidth,
    height: half.height / 2,
  };
}

export function trayBox(shape: Shape, isBottom: boolean): Box {
  const height = shape.rows * CHECKER_SIZE;
  const y = isBottom ? shape.height - shape.band - height : shape.band;
  return { x: shape.width - shape.rim - shape.trayWidth, y, width: shape.trayWidth, height };
}

/** Where a seat's own place is on the screen. */
export function placeBox(view: View, seat: Seat, place: number): Box {
  const { shape, variant, bottom } = view;
  if (place === OFF) return asSeen(view, trayBox(shape, seat === bottom));
  if (place === BAR) return asSeen(view, barBox(shape));
  return asSeen(view, pointBox(shape, seat === bottom ? place : rulesOf(variant).opposite(place)));
}

/** What a finger may hit to choose a place. A tray is narrow, so its rims count too. */
export function touchBox(view: View, seat: Seat, place: number): Box {
  const box = placeBox(view, seat, place);
  const { rim } = view.shape;
  return place === OFF ? { ...box, x: box.x - rim, width: box.width + 2 * rim } : box;
}

/** How many checkers of a place are shown side by side. */
export function rowsAt({ shape }: View, place: number): number {
  return place === BAR ? 2 : shape.rows;
}

/** The centre of a place's checker, counted from 0 at the foot of the stack. */
export function checkerSpot(view: View, seat: Seat, place: number, level: number): Spot {
  const box = placeBox(view, seat, place);
  const { x, y } = centreOf(box);
  if (place === OFF) return { x, y };
  const rise = (Math.min(level, rowsAt(view, place) - 1) + 0.5) * CHECKER_SIZE;
  // A hit checker waits on the side of the board where it will enter.
  if (place === BAR) return { x, y: y + (seat === view.bottom ? -1 : 1) * (CHECKER_SIZE + rise) };
  return { x, y: y < view.shape.height / 2 ? box.y + rise : box.y + box.height - rise };
}

/** The seat's place under a spot. All that lies beyond the field on the trays' side bears off. */
export function placeAt(view: View, seat: Seat, { x, y }: Spot): number | undefined {
  const right = halfBox(view.shape, 'right');
  if ((view.isMirrored ? view.shape.width - x : x) >= right.x + right.width) return OFF;
  return POINTS.find((point) => {
    const box = placeBox(view, seat, point);
    return x >= box.x && x < box.x + box.width && y < view.shape.height / 2 === box.y < view.shape.height / 2;
  });
}

/** Each player's dice land on their own right hand. */
export function diceBox(view: View, seat: Seat): Box {
  const { shape, bottom, isMirrored } = view;
  const half = (seat === bottom) === isMirrored ? 'left' : 'right';
  const { x, y } = centreOf(asSeen(view, halfBox(shape, half)));
  const width = shape.dieSize * 3;
  return { x: x - width / 2, y: y - shape.middle / 2, width, height: shape.middle };
}

/** Places an HTML element over a box of the drawing. */
export function cover(
  { width, height }: Shape,
  box: Box,
): Record<'left' | 'top' | 'width' | 'height', string> {
  return {
    left: `${(100 * box.x) / width}%`,
    top: `${(100 * box.y) / height}%`,
    width: `${(100 * box.width) / width}%`,
    height: `${(100 * box.height) / height}%`,
  };
}
