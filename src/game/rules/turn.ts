import {
  checkersOn,
  HOME_SIZE,
  hasBorneOffAll,
  OFF,
  type Position,
  rearmost,
  type Step,
  type Throw,
} from './position.js';
import { rulesOf } from './rules-of.js';
import type { Obstacle, Variant, VariantRules } from './variant.js';

/** A turn in the making. It is immutable, so undo is going back to an earlier one. */
export interface Turn {
  readonly rules: VariantRules;
  readonly roll: Throw;
  readonly position: Position;
  readonly steps: readonly Step[];
  /** Dice still to play, highest first. */
  readonly unplayed: readonly number[];
}

/** A step that can be made now, and the turn after it. */
export interface StepOption {
  readonly step: Step;
  readonly die: number;
  readonly after: Turn;
}

export function beginTurn(variant: Variant, position: Position, roll: Throw): Turn {
  const high = Math.max(roll[0], roll[1]);
  const low = Math.min(roll[0], roll[1]);
  const unplayed = high === low ? [high, high, high, high] : [high, low];
  return { rules: rulesOf(variant), roll, position, steps: [], unplayed };
}

export function stepWith(from: number, die: number): Step {
  return [from, Math.max(OFF, from - die)];
}

/** Judges one step by itself, without asking whether the turn can be completed after it. */
export function stepObstacle(turn: Turn, from: number, die: number): Obstacle | undefined {
  const { own } = turn.position;
  if (from === OFF || checkersOn(own, from) === 0) return 'no-checker';
  const obstacle = turn.rules.obstacle(turn.position, stepWith(from, die), turn.roll, turn.steps);
  if (obstacle || from > die) return obstacle;
  const last = rearmost(own);
  if (last > HOME_SIZE) return 'not-all-home';
  return from < die && from < last ? 'higher-checker' : undefined;
}

export function takeStep(turn: Turn, from: number, die: number): StepOption {
  const { rules, roll } = turn;
  const step = stepWith(from, die);
  const position = rules.move(turn.position, step);
  // The last checker off ends the game, and with it the duty to play the other dice.
  const unplayed = hasBorneOffAll(position.own) ? [] : turn.unplayed.toSpliced(turn.unplayed.indexOf(die), 1);
  return { step, die, after: { rules, roll, position, steps: [...turn.steps, step], unplayed } };
}

/** Every step that is allowed by itself: higher die first, rearmost checker first. */
export function possibleSteps(turn: Turn): StepOption[] {
  const { own } = turn.position;
  const options: StepOption[] = [];
  let previousDie = 0;
  for (const die of turn.unplayed) {
    if (die === previousDie) break;
    previousDie = die;
    for (let from = rearmost(own); from > OFF; from--) {
      if (own[from] !== 0 && !stepObstacle(turn, from, die)) options.push(takeStep(turn, from, die));
    }
  }
  return options;
}

/** The fewest pips that any continuation leaves unplayed. */
function leastWaste(turn: Turn): number {
  let least = wastedPips(turn);
  for (const { after } of possibleSteps(turn)) {
    least = Math.min(least, leastWaste(after));
    if (least === 0) break;
  }
  return least;
}

/**
 * A play is legal when no other leaves fewer pips unplayed. That one measure holds both
 * "play as many dice as you can" and "if only one, the higher".
 */
export function wastedPips(turn: Turn): number {
  return turn.unplayed.reduce((pips, die) => pips + die, 0);
}

/** Exactly the steps that lead to some complete legal turn. Empty when the turn is complete. */
export function nextSteps(turn: Turn): StepOption[] {
  const least = leastWaste(turn);
  return possibleSteps(turn).filter(({ after }) => leastWaste(after) === least);
}

/** Why a turn, as it stands and whatever follows, falls short of the best from `start`. */
export function shortfall(start: Turn, waste: number): Obstacle | undefined {
  if (waste === 0) return undefined;
  const least = leastWaste(start);
  if (waste === least) return undefined;
  const [high, low] = start.unplayed;
  return start.unplayed.length === 2 && waste === high && least === low ? 'higher-die' : 'dice-unplayed';
}

/** Why the checker on `from` cannot move with `die`, for telling the player. */
export function whyNot(turn: Turn, from: number, die: number): Obstacle | undefined {
  if (!turn.unplayed.includes(die)) return 'no-such-die';
  return stepObstacle(turn, from, die) ?? shortfall(turn, leastWaste(takeStep(turn, from, die).after));
}
