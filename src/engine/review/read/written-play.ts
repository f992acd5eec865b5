import {
  BAR,
  type BySeat,
  beginTurn,
  CHECKERS,
  checkersOn,
  hasBorneOffAll,
  legalPlays,
  moveChecker,
  nextSteps,
  OFF,
  type Position,
  positionKey,
  rulesOf,
  type Side,
  type Step,
  type Throw,
  type Turn,
} from '../../../game/rules/index.js';
import type { RollEntry } from './written.js';

/** What a written play turns out to be. An illegal one can be made on the board, and an impossible one cannot. */
export type Reading =
  | { readonly kind: 'legal'; readonly steps: readonly Step[] }
  | { readonly kind: 'illegal'; readonly result: Position }
  | { readonly kind: 'impossible' | 'ambiguous' | 'missing' };

const { opposite } = rulesOf('backgammon');

function isSame(first: Side, second: Side): boolean {
  return first.every((checkers, place) => checkers === second[place]);
}

/** No point is owed a checker, or held by both players. */
function isPossible({ own, opp }: Position): boolean {
  const isShared = (point: number): boolean =>
    point !== OFF && point !== BAR && checkersOn(own, point) > 0 && checkersOn(opp, opposite(point)) > 0;
  return own.every((checkers, place) => checkers >= 0 && checkersOn(opp, place) >= 0 && !isShared(place));
}

/** Whether a game can go on from a board that was set up by hand. */
export function isPlayable({ white, black }: BySeat<Side>): boolean {
  const isWhole = (side: Side): boolean =>
    side.reduce((sum, checkers) => sum + checkers, 0) === CHECKERS && !hasBorneOffAll(side);
  return isWhole(white) && isWhole(black) && isPossible({ own: white, opp: black });
}

/** Hits only where a move ends. */
function afterMoves(position: Position, moves: readonly Step[]): Position {
  return moves.reduce(({ own, opp }, [from, to]) => {
    const hits = to !== OFF && to !== BAR && checkersOn(opp, opposite(to)) === 1;
    return { own: moveChecker(own, from, to), opp: hits ? moveChecker(opp, opposite(to), BAR) : opp };
  }, position);
}

/** A play leaves the opponent's checkers where they were, or on the bar. */
function canFollow(before: Position, after: Position): boolean {
  if (after.opp[OFF] !== before.opp[OFF]) return false;
  return after.opp.every((checkers, place) => place === BAR || checkers <= checkersOn(before.opp, place));
}

/** Whether some legal play passes through this arrangement of the roller's checkers. */
function passesThrough(turn: Turn, own: Side): boolean {
  return isSame(turn.position.own, own) || nextSteps(turn).some(({ after }) => passesThrough(after, own));
}

/** Whether an illegal play is the beginning of a legal one. */
export function isCutShort(position: Position, roll: Throw, result: Position): boolean {
  return passesThrough(beginTurn('backgammon', position, roll), result.own);
}

export function readPlay(position: Position, { roll, moves, results }: RollEntry): Reading {
  const plays = legalPlays('backgammon', position, roll);
  const written = moves ? afterMoves(position, moves) : results?.find((each) => canFollow(position, each));
  if (!written) return { kind: 'missing' };
  if (plays.length === 0 && isSame(written.own, position.own)) return { kind: 'legal', steps: [] };

  // Many programs leave out a hit that is made on the way.
  const fitting = plays.filter(({ result }) => isSame(result.own, written.own));
  const exact = fitting.find(({ result }) => positionKey(result) === positionKey(written));
  if (!exact && fitting.length > 1) return { kind: 'ambiguous' };
  const play = exact ?? fitting[0];
  if (play) return { kind: 'legal', steps: play.steps };
  if (!isPossible(written) || moves?.some(([from, to]) => to >= from)) return { kind: 'impossible' };
  return { kind: 'illegal', result: written };
}
