import {
  BAR,
  CHECKERS,
  checkersOn,
  HOME_SIZE,
  hasBorneOffAll,
  opponentOf,
  rulesOf,
  SEATS,
  type Seat,
  type Side,
  shutsInAll,
} from '../../game/rules/index.js';
import type { MatchPosition } from './match-position.js';
import { PositionError } from './position-error.js';

export const POSITION_LIMITS = { length: 64, cube: 4096, textLength: 20_000 } as const;

/** A side from the checkers on its points 1 to 24 and on the bar. The rest are borne off. */
export function sideWith(onBoard: readonly number[]): Side {
  return [CHECKERS - onBoard.reduce((sum, checkers) => sum + checkers, 0), ...onBoard];
}

function checkBoard({ variant, sides }: MatchPosition): void {
  for (const seat of SEATS) {
    const [off = 0] = sides[seat];
    if (off < 0) throw new PositionError('too-many-checkers', { seat, count: CHECKERS - off });
    if (hasBorneOffAll(sides[seat])) throw new PositionError('no-checkers', { seat });
  }
  for (let point = 1; point < BAR; point++) {
    if (checkersOn(sides.white, point) > 0 && checkersOn(sides.black, rulesOf(variant).opposite(point)) > 0)
      throw new PositionError('shared-point', { point });
  }
  const isOnBar = (seat: Seat): boolean => checkersOn(sides[seat], BAR) > 0;
  if (variant === 'long-nardy') {
    if (SEATS.some(isOnBar)) throw new PositionError('bar-in-nardy');
    const seat = SEATS.find((each) => shutsInAll(sides[each], sides[opponentOf(each)]));
    if (seat) throw new PositionError('full-block', { seat });
  }
  const isClosed = (seat: Seat): boolean => sides[seat].slice(1, HOME_SIZE + 1).every((count) => count > 1);
  if (SEATS.every((seat) => isOnBar(seat) && isClosed(seat))) throw new PositionError('both-shut-out');
}

function checkScore({ length, score, crawford }: MatchPosition): void {
  const points = Math.max(score.white, score.black);
  if (length > POSITION_LIMITS.length)
    throw new PositionError('match-too-long', { length, most: POSITION_LIMITS.length });
  if (length > 0 && points >= length) throw new PositionError('match-over', { points, length });
  if (crawford && points !== length - 1) throw new PositionError('crawford-score');
}

function checkCube({ cube, turn, roll, isDoubled, crawford }: MatchPosition): void {
  const value = cube?.value ?? 1;
  if (value > POSITION_LIMITS.cube) throw new PositionError('cube-too-high', { most: POSITION_LIMITS.cube });
  if (crawford && (isDoubled || value > 1)) throw new PositionError('crawford-cube');
  if (isDoubled && (!cube || cube.owner === opponentOf(turn))) throw new PositionError('cube-not-theirs');
  if (isDoubled && roll) throw new PositionError('double-after-roll');
}

/** Throws a `PositionError` for a position that no game can be in. */
export function checkPosition(position: MatchPosition): void {
  checkBoard(position);
  checkScore(position);
  checkCube(position);
}
