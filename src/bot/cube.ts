import type { WinValue } from '../rules/index.js';
import { knowledgeOf, payoffsAt } from './knowledge.js';
import type { Level } from './level.js';
import { afterTake, canUseCube, type MatchEquity, type Score, stake } from './match-equity.js';
import { afterEachRoll, average } from './next-roll.js';
import { noiseOf } from './noise.js';
import { type Outcomes, RESULTS } from './outcomes.js';
import { RaceAwareEvaluator } from './race.js';
import { fromOtherSide, type Player, type Situation } from './situation.js';
import { skillOf } from './skill.js';

/** The network gives even the remotest gammon some chance. A gain below this share of the stake is not played on for. */
const NEGLIGIBLE = 0.02;

/** The match chances of the player on roll, after each cube action. */
interface Prospects {
  readonly noDouble: number;
  readonly take: number;
  readonly pass: number;
  readonly negligible: number;
}

/** Scales the odds of winning up or down. What is certain stays certain. */
function misjudge(outcomes: Outcomes, error: number): Outcomes {
  const odds = outcomes.map((chance, index) => chance * (1 + error * Math.sign(RESULTS[index] ?? 0)));
  const total = odds.reduce((sum, odd) => sum + odd, 0);
  return odds.map((odd) => odd / total);
}

/** The match chance with `opp` about to roll, or to double first if that is better for them. */
function facingCube(equity: MatchEquity, score: Score, outcomes: Outcomes): number {
  const noDouble = equity.inGame(score, outcomes);
  if (!canUseCube(score, 'opp')) return noDouble;
  const take = equity.inGame(afterTake(score, 'own'), outcomes);
  return Math.min(noDouble, Math.max(take, equity.afterGame(score, -stake(score))));
}

/** Going through the rolls shows how much can change before the next chance to double, as in a last-roll race. */
function prospectsOf(situation: Situation, level: Level): Prospects {
  const { variant, position } = situation;
  const error = skillOf(level).cubeError * noiseOf(position);
  const { network, equity } = knowledgeOf(variant);
  const evaluator = new RaceAwareEvaluator(variant, network);
  const futures = afterEachRoll(evaluator, position, payoffsAt(situation, equity)) ?? [
    { chance: 1, outcomes: evaluator.beforeRoll(position) },
  ];
  const playingOn = (score: Score): number =>
    average(futures, (outcomes) => facingCube(equity, score, misjudge(outcomes, error)));
  const pass = equity.afterGame(situation, stake(situation));
  return {
    noDouble: playingOn(situation),
    take: playingOn(afterTake(situation, 'opp')),
    pass,
    negligible: (NEGLIGIBLE * (pass - equity.afterGame(situation, -stake(situation)))) / 2,
  };
}

/** The computer is on roll. */
export function shouldDouble(situation: Situation, level: Level): boolean {
  if (!canUseCube(situation, 'own')) return false;
  const { noDouble, take, pass, negligible } = prospectsOf(situation, level);
  // When a loss ends the match anyway, a double that is taken costs nothing.
  const isFree = situation.away.opp <= stake(situation);
  return take >= pass ? pass > noDouble - negligible : isFree || take > noDouble;
}

/** The opponent is on roll and has doubled. `situation.cube` is the cube before that. */
export function shouldTake(situation: Situation, level: Level): boolean {
  if (situation.away.opp <= stake(situation)) return true;
  const { take, pass } = prospectsOf(fromOtherSide(situation), level);
  return take < pass;
}

/** Accepts when playing on promises no more than the offer. */
export function shouldAcceptResignation(situation: Situation, value: WinValue, onRoll: Player): boolean {
  const roller = onRoll === 'own' ? situation : fromOtherSide(situation);
  const { noDouble, take, pass, negligible } = prospectsOf(roller, 'expert');
  const rollerChance = canUseCube(roller, 'own') ? Math.max(noDouble, Math.min(take, pass)) : noDouble;
  const playingOn = onRoll === 'own' ? rollerChance : 1 - rollerChance;
  const offered = knowledgeOf(situation.variant).equity.afterGame(situation, value * stake(situation));
  return offered >= playingOn - negligible;
}
