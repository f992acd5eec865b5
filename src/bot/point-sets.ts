import { BAR } from '../rules/index.js';

/** A set of points in one side's numbering, point `p` as bit `p`, so a shift moves every checker at once. */
export type PointSet = number;

const ON_BOARD: PointSet = (1 << BAR) - 2;

export function highest(points: PointSet): number {
  return 31 - Math.clz32(points | 1);
}

export function size(points: PointSet): number {
  let count = 0;
  for (let rest = points; rest !== 0; rest &= rest - 1) count++;
  return count;
}

export function longestRun(points: PointSet): number {
  let length = 0;
  for (let rest = points; rest !== 0; rest &= rest >> 1) length++;
  return length;
}

export function below(point: number): PointSet {
  return (1 << point) - 1;
}

export function landings(from: PointSet, die: number, closed: PointSet): PointSet {
  return (from >> die) & ON_BOARD & ~closed;
}

/** The chance that a roll lets some checker land on a target. A checker on the bar must enter first. */
export function chanceToReach(from: PointSet, targets: PointSet, closed: PointSet): number {
  if ((targets & below(highest(from))) === 0) return 0;
  const first = from >> BAR ? 1 << BAR : from;
  let rolls = 0;
  for (let high = 1; high <= 6; high++) {
    const byHigh = landings(first, high, closed);
    for (let low = 1; low < high; low++) {
      const byLow = landings(first, low, closed);
      const thenLow = byHigh && landings(from | byHigh, low, closed);
      const thenHigh = byLow && landings(from | byLow, high, closed);
      if ((byHigh | byLow | thenLow | thenHigh) & targets) rolls += 2;
    }
    let byDouble = byHigh;
    for (let step = 1; byHigh && step < 4; step++) byDouble |= landings(from | byDouble, high, closed);
    if (byDouble & targets) rolls += 1;
  }
  return rolls / 36;
}
