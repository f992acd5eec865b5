import { makeNotation } from '../../formats/notation.js';
import {
  applySteps,
  flip,
  legalPlays,
  type Play,
  positionKey,
  type Step,
  type Throw,
} from '../../game/rules/index.js';
import { cubeEquitiesOf } from '../bot/cube.js';
import type { Plies } from '../bot/evaluator.js';
import { modelOf } from '../bot/model.js';
import { reverse } from '../bot/outcomes.js';
import { rankPlays } from '../bot/play.js';
import type { Situation } from '../bot/situation.js';
import { type Analysis, type Candidate, chancesOf, cubeAnalysis, rounded } from './analysis.js';
import { type MatchPosition, situationOf } from './match-position.js';
import { meanOutcomes } from './mean-outcomes.js';

/** How many plays go on from a first look to a search of one roll, and from that to a search of two. */
const SEARCHED = 32;
const LISTED = 12;

/** Best first. Plays of equal worth keep their order. */
function judge(
  situation: Situation,
  plays: readonly Play[],
  plies: Plies,
): (Play & Omit<Candidate, 'notation'>)[] {
  const { evaluator, equity } = modelOf(situation.variant);
  const theirs = equity.stakesAt(situation).opposing;
  const judged = plays.map(({ steps, result }) => {
    const outlook = evaluator.outlook(flip(result), plies, theirs.payoffs);
    const worth = -theirs.normalise(theirs.onTurn(outlook));
    return { steps, result, equity: rounded(worth), chances: chancesOf(reverse(meanOutcomes(outlook))) };
  });
  return judged.sort((first, second) => second.equity - first.equity);
}

function candidates(situation: Situation, roll: Throw, tried: readonly (readonly Step[])[]): Candidate[] {
  const { variant, position } = situation;
  const legal = legalPlays(variant, position, roll);
  const searched = judge(situation, legal, 0).slice(0, SEARCHED);
  const plays = [
    // The computer's own favourites come first, so that a tie goes to the play that a review calls best.
    ...rankPlays(situation, roll).slice(0, 4),
    ...judge(situation, searched, 1).slice(0, LISTED),
    ...(legal.length > 0 ? tried : [[]]).map((steps) => ({
      steps,
      result: applySteps(variant, position, steps),
    })),
  ];
  const distinct = new Map(plays.map((play) => [positionKey(play.result), play]));
  return judge(situation, [...distinct.values()], 2).map(({ steps, equity, chances }) => ({
    notation: makeNotation(variant, position, steps),
    equity,
    chances,
    steps,
  }));
}

/**
 * The engine's opinion, two rolls deep. The legal plays in `tried` are listed however bad they are.
 * It blocks for up to a second: in a browser, call it in a worker.
 */
export function analyse(position: MatchPosition, tried: readonly (readonly Step[])[] = []): Analysis {
  const situation = situationOf(position);
  if (position.roll) return { plays: candidates(situation, position.roll, tried) };
  const { evaluator, equity } = modelOf(position.variant);
  const stakes = equity.stakesAt(situation);
  const outlook = evaluator.outlook(situation.position, 2, stakes.payoffs);
  const { noDouble, take } = cubeEquitiesOf(stakes, outlook);
  const hasChoice = stakes.canDouble || position.isDoubled;
  return { cube: cubeAnalysis(noDouble, hasChoice ? take : null, meanOutcomes(outlook)) };
}
