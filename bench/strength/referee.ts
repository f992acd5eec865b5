import { type Random, rollDice } from '../../scripts/train/random.js';
import { fromOtherSide, type Situation } from '../../src/bot/situation.js';
import {
  applySteps,
  hasBorneOffAll,
  playObstacle,
  rulesOf,
  startPosition,
  type Variant,
} from '../../src/rules/index.js';
import type { Contestant } from './contestant.js';

type Pair = readonly [own: Contestant, opp: Contestant];

function mayDouble({ cube, crawford, away }: Situation): boolean {
  return cube !== null && !crawford && cube.owner !== 'opp' && away.own > cube.value;
}

/** The points won by the contestant who starts, negative if lost. */
async function playGame(start: Situation, [starter, other]: Pair, random: Random): Promise<number> {
  const { variant } = start;
  const rules = rulesOf(variant);
  let situation = start;
  for (let turn = 0; ; turn++) {
    const [mover, waiter, sign] = turn % 2 === 0 ? [starter, other, 1] : [other, starter, -1];
    const stake = situation.cube?.value ?? 1;
    if (turn > 0 && mayDouble(situation) && (await mover.doubles(situation))) {
      if (!(await waiter.takes(fromOtherSide(situation)))) return sign * stake;
      situation = { ...situation, cube: { value: 2 * stake, owner: 'opp' } };
    }

    let roll = rollDice(random);
    while (turn === 0 && rules.opening === 'draw' && roll[0] === roll[1]) roll = rollDice(random);
    const steps = await mover.play(situation, roll);
    const obstacle = playObstacle(variant, situation.position, roll, steps);
    if (obstacle)
      throw new Error(`Illegal play (${obstacle}): ${JSON.stringify({ situation, roll, steps })}`);

    const position = applySteps(variant, situation.position, steps);
    if (hasBorneOffAll(position.own))
      return sign * rules.winValue(position.opp) * (situation.cube?.value ?? 1);
    situation = fromOtherSide({ ...situation, position });
  }
}

/** Whether the first contestant wins. A match of one point is a single game in which only winning counts. */
export async function playMatch(
  variant: Variant,
  length: number,
  [own, opp]: Pair,
  random: Random,
): Promise<boolean> {
  const cube = length > 1 ? { value: 1, owner: null } : null;
  let away = { own: length, opp: length };
  let crawford = false;
  while (away.own > 0 && away.opp > 0) {
    const start: Situation = { variant, position: startPosition(variant), cube, away, crawford };
    const points =
      random() < 0.5
        ? await playGame(start, [own, opp], random)
        : -(await playGame(fromOtherSide(start), [opp, own], random));
    const leastBefore = Math.min(away.own, away.opp);
    away = { own: away.own - Math.max(points, 0), opp: away.opp + Math.min(points, 0) };
    crawford = leastBefore > 1 && Math.min(away.own, away.opp) === 1;
  }
  return away.own <= 0;
}
