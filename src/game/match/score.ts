import { type BySeat, bySeat, SEATS, type Seat, withSeat } from '../rules/index.js';

export interface Score {
  readonly length: number;
  readonly points: BySeat<number>;
  /** Whether the coming game is the first with a player one point short of the match. */
  readonly crawford: boolean;
}

export function startScore(length: number): Score {
  return { length, points: bySeat(() => 0), crawford: false };
}

export function addPoints({ length, points }: Score, winner: Seat, won: number): Score {
  const wasAtMatchPoint = SEATS.some((seat) => points[seat] === length - 1);
  const total = points[winner] + won;
  return {
    length,
    points: withSeat(points, winner, total),
    crawford: total === length - 1 && !wasAtMatchPoint,
  };
}

export function matchWinner({ length, points }: Score): Seat | undefined {
  return SEATS.find((seat) => points[seat] >= length);
}
