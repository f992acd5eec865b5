import type { WinValue } from '../../game/rules/index.js';
import type { Outlook } from './evaluator.js';
import type { Level } from './level.js';
import { modelOf } from './model.js';
import { noiseOf } from './noise.js';
import { RESULTS } from './outcomes.js';
import { canUseCube, fromOtherSide, type Player, type Situation, stake } from './situation.js';
import { skillOf } from './skill.js';
import type { Stakes } from './stakes.js';

/** The network gives even the remotest gammon some chance. Gains below these are not played on for. */
const NOT_TOO_GOOD = 0.004;
const NOT_WORTH_DECLINING = 0.02;

/** The normalised equity of the player on roll if they do not double, and if their double is taken. A pass gives 1. */
export interface CubeEquities {
  readonly noDouble: number;
  readonly take: number;
}

export function cubeEquitiesOf(stakes: Stakes, outlook: Outlook): CubeEquities {
  return {
    noDouble: stakes.normalise(stakes.rolling(outlook)),
    take: stakes.normalise(stakes.doubled.rolling(outlook)),
  };
}

/** Scales the odds of winning up or down. What is certain stays certain. */
function misjudge(outlook: Outlook, error: number): Outlook {
  if ('futures' in outlook) return { futures: outlook.futures.map((future) => misjudge(future, -error)) };
  const odds = outlook.outcomes.map((chance, index) => chance * (1 + error * Math.sign(RESULTS[index] ?? 0)));
  const total = odds.reduce((sum, odd) => sum + odd, 0);
  return { ...outlook, outcomes: odds.map((odd) => odd / total) };
}

/** Going through the rolls shows how much can change before the next chance to double, as in a last-roll race. */
export function weighCube(situation: Situation, level: Level): CubeEquities {
  const { cubeError, looksAhead } = skillOf(level);
  const { evaluator, equity } = modelOf(situation.variant);
  const stakes = equity.stakesAt(situation);
  const outlook = evaluator.outlook(situation.position, looksAhead ? 2 : 1, stakes.payoffs);
  return cubeEquitiesOf(
    stakes,
    cubeError ? misjudge(outlook, cubeError * noiseOf(situation.position)) : outlook,
  );
}

/** The computer is on roll. */
export function shouldDouble(situation: Situation, level: Level): boolean {
  if (!canUseCube(situation, 'own')) return false;
  const { noDouble, take } = weighCube(situation, level);
  // When a loss ends the match anyway, a double that is taken costs nothing.
  const isFree = situation.away.opp <= stake(situation);
  return take >= 1 ? noDouble < 1 + NOT_TOO_GOOD : isFree || take > noDouble;
}

/** The opponent is on roll and has doubled. `situation.cube` is the cube before that. */
export function shouldTake(situation: Situation, level: Level): boolean {
  return situation.away.opp <= stake(situation) || weighCube(fromOtherSide(situation), level).take < 1;
}

/** Accepts when playing on promises no more than the offer. */
export function shouldAcceptResignation(situation: Situation, value: WinValue, onRoll: Player): boolean {
  const roller = onRoll === 'own' ? situation : fromOtherSide(situation);
  const { noDouble, take } = weighCube(roller, 'expert');
  const rollerEquity = canUseCube(roller, 'own') ? Math.max(noDouble, Math.min(take, 1)) : noDouble;
  const { payoffs } = modelOf(situation.variant).equity.stakesAt(situation);
  const offered = payoffs[RESULTS.indexOf(value)] ?? 0;
  return offered >= (onRoll === 'own' ? rollerEquity : -rollerEquity) - NOT_WORTH_DECLINING;
}
