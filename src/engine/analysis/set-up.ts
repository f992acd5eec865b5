// The changes by which a position is set up by hand. `checkPosition` judges what comes of them.
import {
  BAR,
  checkersOn,
  moveChecker,
  OFF,
  opponentOf,
  rulesOf,
  type Seat,
  withSeat,
} from '../../game/rules/index.js';
import type { MatchPosition } from './match-position.js';

/** A seat's own number for a place that is given by White's. */
export function placeFor({ variant }: MatchPosition, seat: Seat, place: number): number {
  return seat === 'white' || place === BAR ? place : rulesOf(variant).opposite(place);
}

/** Puts one of the seat's checkers back among those that are off, if it has any on this place. */
export function removeChecker(position: MatchPosition, seat: Seat, place: number): MatchPosition {
  const [side, from] = [position.sides[seat], placeFor(position, seat, place)];
  if (checkersOn(side, from) === 0) return position;
  return { ...position, sides: withSeat(position.sides, seat, moveChecker(side, from, OFF)) };
}

/** It takes the point from the opponent's checkers. Undefined if all the seat's checkers are on the board. */
export function addChecker(position: MatchPosition, seat: Seat, place: number): MatchPosition | undefined {
  const side = position.sides[seat];
  if (checkersOn(side, OFF) === 0) return undefined;
  const cleared = place === BAR ? position : removeChecker(position, opponentOf(seat), place);
  if (cleared !== position) return addChecker(cleared, seat, place);
  const added = moveChecker(side, OFF, placeFor(position, seat, place));
  return { ...position, sides: withSeat(position.sides, seat, added) };
}

/** Keeps the score below the length, and drops a rule that no longer applies. */
export function withTerms(
  position: MatchPosition,
  change: Partial<Pick<MatchPosition, 'length' | 'score' | 'cube'>>,
): MatchPosition {
  const changed = { ...position, ...change };
  const { length, score, cube } = changed;
  const most = Math.max(length - 1, 0);
  const [white, black] = [Math.min(score.white, most), Math.min(score.black, most)];
  return {
    ...changed,
    score: { white, black },
    isDoubled: changed.isDoubled && cube !== null,
    crawford: changed.crawford && length > 0 && Math.max(white, black) === most,
    jacoby: changed.jacoby && length === 0 && cube !== null,
  };
}
