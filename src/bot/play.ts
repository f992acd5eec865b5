import { checkersOn, flip, HOME_SIZE, OFF, type Position, type Step, type Throw } from '../rules/index.js';
import { best, type Evaluator, isOver, type JudgedPlay } from './evaluator.js';
import { knowledgeOf, payoffsAt } from './knowledge.js';
import type { Level } from './level.js';
import { afterEachRoll, average } from './next-roll.js';
import { noiseOf } from './noise.js';
import { expectation, opposing, type Payoffs } from './outcomes.js';
import { RaceAwareEvaluator } from './race.js';
import type { Situation } from './situation.js';
import { skillOf } from './skill.js';

/** Only this many plays get a second look, and only those this close to the favourite. */
const SHORTLIST = 5;
const SHORTLIST_MARGIN = 0.1;

/** Once the result is settled all plays are worth the same, and one that dawdles would look silly. */
function tidiness({ own }: Position): number {
  const pipsToHome = own.reduce(
    (pips, checkers, point) => pips + checkers * Math.max(point - HOME_SIZE, 0),
    0,
  );
  return 1e-5 * (checkersOn(own, OFF) - pipsToHome);
}

function lookAhead(evaluator: Evaluator, plays: readonly JudgedPlay[], payoffs: Payoffs): JudgedPlay {
  const favourite = best(plays);
  const shortlist = plays
    .filter(({ value }) => value > favourite.value - SHORTLIST_MARGIN)
    .sort((first, second) => second.value - first.value)
    .slice(0, SHORTLIST);
  if (shortlist.length === 1) return favourite;

  const theirPayoffs = opposing(payoffs);
  const examined: JudgedPlay[] = [];
  for (const play of shortlist) {
    const replies = afterEachRoll(evaluator, flip(play.result), theirPayoffs);
    if (!replies) break;
    const value = -average(replies, (outcomes) => expectation(outcomes, theirPayoffs));
    examined.push({ ...play, value: value + tidiness(play.result) });
  }
  return examined.length > 0 ? best(examined) : favourite;
}

/** The steps of a legal play, none when nothing can move. */
export function choosePlay(situation: Situation, roll: Throw, level: Level): readonly Step[] {
  const { playError, looksAhead } = skillOf(level);
  const { network, equity } = knowledgeOf(situation.variant);
  const evaluator = new RaceAwareEvaluator(situation.variant, network);
  const payoffs = payoffsAt(situation, equity);
  const plays = evaluator.judgePlays(situation.position, roll, payoffs);
  const winning = plays.filter(({ result }) => isOver(result));
  if (winning.length > 0) return best(winning).steps;

  const perceived = plays.map((play) => ({
    ...play,
    value: play.value + tidiness(play.result) + playError * noiseOf(play.result),
  }));
  return (looksAhead ? lookAhead(evaluator, perceived, payoffs) : best(perceived)).steps;
}
