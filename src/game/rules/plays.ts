import { type Position, positionKey, type Step, type Throw } from './position.js';
import { rulesOf } from './rules-of.js';
import {
  beginTurn,
  possibleSteps,
  shortfall,
  stepObstacle,
  stepWith,
  type Turn,
  takeStep,
  wastedPips,
} from './turn.js';
import type { Obstacle, Variant } from './variant.js';

export interface Play {
  readonly steps: readonly Step[];
  readonly result: Position;
}

/** One play for each distinct result. Empty when nothing can move. */
export function legalPlays(variant: Variant, position: Position, roll: Throw): Play[] {
  if (roll.length !== 2 || !roll.every((die) => Number.isInteger(die) && die >= 1 && die <= 6)) {
    throw new RangeError(`A roll is two dice from 1 to 6, not ${JSON.stringify(roll)}.`);
  }
  const start = beginTurn(variant, position, roll);
  const visited = new Set<string>();
  let least = wastedPips(start);
  let plays: Play[] = [];

  const explore = (turn: Turn): void => {
    for (const { after } of possibleSteps(turn)) {
      const waste = wastedPips(after);
      const key = positionKey(after.position) + waste;
      if (visited.has(key)) continue;
      visited.add(key);
      if (waste < least) [least, plays] = [waste, []];
      if (waste === least) plays.push({ steps: after.steps, result: after.position });
      if (waste > 0) explore(after);
    }
  };
  explore(start);
  return plays;
}

/** Checks one play, in any legal order of its steps, without listing the others. */
export function playObstacle(
  variant: Variant,
  position: Position,
  roll: Throw,
  steps: readonly Step[],
): Obstacle | undefined {
  const start = beginTurn(variant, position, roll);
  let turn = start;
  for (const [from, to] of steps) {
    // Where both dice could bear this checker off, they are alike for the rest of the turn too.
    const die = turn.unplayed.findLast((unplayed) => stepWith(from, unplayed)[1] === to);
    if (die === undefined) return 'no-such-die';
    const obstacle = stepObstacle(turn, from, die);
    if (obstacle) return obstacle;
    turn = takeStep(turn, from, die).after;
  }
  return shortfall(start, wastedPips(turn));
}

/** The position after steps that are known to be legal. */
export function applySteps(variant: Variant, position: Position, steps: readonly Step[]): Position {
  return steps.reduce(rulesOf(variant).move, position);
}

/** For each step, whether it hits a checker. */
export function hitsOf(variant: Variant, position: Position, steps: readonly Step[]): boolean[] {
  const { move } = rulesOf(variant);
  let current = position;
  return steps.map((step) => {
    const before = current;
    current = move(before, step);
    return current.opp !== before.opp;
  });
}
