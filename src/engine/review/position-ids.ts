import { opponentOf } from '../../game/rules/index.js';
import { makeGnubgId } from '../analysis/gnubg-id.js';
import type { MatchPosition } from '../analysis/match-position.js';
import { makeId } from '../analysis/xgid.js';
import { type CubeReview, type GameReview, isAnswer, type Review, type TurnReview } from './report.js';

type Terms = Pick<Review, 'variant' | 'length' | 'jacoby'>;
type Game = Pick<GameReview, 'score'>;
type Decision = TurnReview | CubeReview;

/** The position in which a decision of a review was made. */
export function positionBefore(
  { variant, length, jacoby }: Terms,
  { score }: Game,
  decision: Decision,
): MatchPosition {
  const { sides, cube, crawford } = decision.before;
  const isDoubled = 'choice' in decision && isAnswer(decision.choice);
  const turn = isDoubled ? opponentOf(decision.seat) : decision.seat;
  const roll = 'roll' in decision ? decision.roll : null;
  return { variant, sides, turn, roll, isDoubled, cube, length, score, crawford, jacoby };
}

/** eXtreme Gammon's. An answer to a double is given as the doubler's decision, which holds both. */
export function xgidOf(terms: Terms, game: Game, decision: Decision): string {
  return makeId({ ...positionBefore(terms, game, decision), isDoubled: false });
}

/** GNU Backgammon's position ID and match ID, with a colon between them. */
export function gnubgIdOf(terms: Terms, game: Game, decision: Decision): string {
  return makeGnubgId(positionBefore(terms, game, decision));
}
