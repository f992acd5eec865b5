import {
  checkersOn,
  HEAD,
  HOME_SIZE,
  legalPlays,
  OFF,
  type Position,
  rearmost,
  rulesOf,
} from '../../src/game/rules/index.js';
import { type Contestant, cubeless } from './contestant.js';

const { opposite } = rulesOf('long-nardy');

/** What each piece of the usual advice is worth, tuned by 10,000 games of this player against itself. */
const WEIGHTS = {
  /** For each checker still on the head. */
  head: -7.6,
  /** For each point held that an opposing checker has yet to pass. */
  point: 3,
  /** For each opposing checker, up to three on a point, and each die that is closed to it. */
  closedDie: 0.23,
  /** For the square of the length of each row of such points. */
  row: 0.27,
  /** For each own checker outside home, up to three on a point, and each die that is closed to it. */
  hemmedIn: -0.23,
  /** For each checker above the second on a point outside home, the head apart. */
  stack: -1.8,
  /** For each pip that checkers outside home are from it. */
  pipToHome: -0.67,
  /** For each quarter of the board that a checker has yet to enter. */
  crossing: -0.46,
  /** For each checker borne off. */
  off: 5,
};

function blocking({ own, opp }: Position): number {
  let score = 0;
  let row = 0;
  for (let point = rearmost(opp) - 1; point > OFF; point--) {
    row = checkersOn(own, opposite(point)) > 0 ? row + 1 : 0;
    if (row === 0) continue;
    score += WEIGHTS.point + WEIGHTS.row * (2 * row - 1);
    for (let die = 1; die <= 6; die++) score += WEIGHTS.closedDie * Math.min(checkersOn(opp, point + die), 3);
  }
  return score;
}

function running({ own, opp }: Position): number {
  let score = WEIGHTS.head * checkersOn(own, HEAD) + WEIGHTS.off * checkersOn(own, OFF);
  for (let point = HOME_SIZE + 1; point <= HEAD; point++) {
    const checkers = checkersOn(own, point);
    score +=
      checkers *
      (WEIGHTS.pipToHome * (point - HOME_SIZE) + WEIGHTS.crossing * Math.floor((point - 1) / HOME_SIZE));
    if (point < HEAD) score += WEIGHTS.stack * Math.max(checkers - 2, 0);
    for (let die = 1; die <= 6; die++) {
      if (checkersOn(opp, opposite(point - die)) > 0) score += WEIGHTS.hemmedIn * Math.min(checkers, 3);
    }
  }
  return score;
}

/** Scores the result of every legal play by rules of thumb, and makes the best. */
export const nardyHeuristic: Contestant = cubeless(({ variant, position }, roll) => {
  const plays = legalPlays(variant, position, roll);
  const scores = plays.map(({ result }) => blocking(result) + running(result));
  return plays[scores.indexOf(Math.max(...scores))]?.steps ?? [];
});
