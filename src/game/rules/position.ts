export const OFF = 0;
export const BAR = 25;
export const HOME_SIZE = 6;
export const CHECKERS = 15;

/** One side's checkers from its own view: 0 is borne off, 1 to 24 the points, 25 the bar. */
export type Side = readonly number[];

/** The board as the player on turn sees it. Each side keeps its own numbering. */
export interface Position {
  readonly own: Side;
  readonly opp: Side;
}

/** An ordered pair of dice. */
export type Throw = readonly [number, number];

/** One checker moved by one die. */
export type Step = readonly [from: number, to: number];

export function makeSide(checkersByPoint: Readonly<Record<number, number>>): Side {
  return Array.from({ length: BAR + 1 }, (_, point) => checkersByPoint[point] ?? 0);
}

export function checkersOn(side: Side, point: number): number {
  return side[point] ?? 0;
}

export function moveChecker(side: Side, from: number, to: number): Side {
  const moved = side.slice();
  moved[from] = checkersOn(side, from) - 1;
  moved[to] = checkersOn(side, to) + 1;
  return moved;
}

/** The place of the rearmost checker, which is `OFF` once all are borne off. */
export function rearmost(side: Side): number {
  let point = BAR;
  while (point > OFF && side[point] === 0) point--;
  return point;
}

export function hasBorneOffAll(side: Side): boolean {
  return rearmost(side) === OFF;
}

export function pipCount(side: Side): number {
  return side.reduce((pips, checkers, point) => pips + checkers * point, 0);
}

/** The pips that it takes to bring every checker home. */
export function pipsToHome(side: Side): number {
  return side.reduce((pips, checkers, point) => pips + checkers * Math.max(point - HOME_SIZE, 0), 0);
}

export function flip({ own, opp }: Position): Position {
  return { own: opp, opp: own };
}

/** Equal for equal positions, for use in a Set or a Map. */
export function positionKey({ own, opp }: Position): string {
  return String.fromCharCode(...own, ...opp);
}
