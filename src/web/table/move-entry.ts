import {
  beginTurn,
  nextSteps,
  type Obstacle,
  type Position,
  type StepOption,
  type Throw,
  type Turn,
  type Variant,
  whyNot,
} from '../../rules/index.js';

/** A move as it is being entered: nothing here has been sent. */
export interface Entry {
  readonly turn: Turn;
  /** The steps that lead to a complete legal turn. With none, the turn is complete. */
  readonly options: readonly StepOption[];
  /** Whether a tap tries the lower die first. */
  readonly isSwapped: boolean;
  readonly previous: Entry | undefined;
}

export interface Hindrance {
  readonly die: number;
  readonly obstacle: Obstacle;
}

export function beginEntry(variant: Variant, position: Position, roll: Throw): Entry {
  const turn = beginTurn(variant, position, roll);
  return { turn, options: nextSteps(turn), isSwapped: false, previous: undefined };
}

function advanced(entry: Entry, turn: Turn): Entry {
  return { ...entry, turn, options: nextSteps(turn), previous: entry };
}

function inTapOrder(entry: Entry, options: readonly StepOption[]): readonly StepOption[] {
  return entry.isSwapped ? options.toReversed() : options;
}

export function swapDice(entry: Entry): Entry {
  return { ...entry, isSwapped: !entry.isSwapped };
}

export function undo(entry: Entry): Entry {
  return entry.previous ? { ...entry.previous, isSwapped: entry.isSwapped } : entry;
}

/** Moves a checker with the first die that it can use. */
export function tap(entry: Entry, from: number): Entry | undefined {
  const option = inTapOrder(entry, entry.options).find(({ step }) => step[0] === from);
  return option && advanced(entry, option.after);
}

/** Each place that one checker can reach, by the fewest dice, and the entry once it is there. */
export function reachable(entry: Entry, from: number): Map<number, Entry> {
  const found = new Map<number, Entry>();
  const queue = [{ place: from, options: entry.options }];
  for (const { place, options } of queue) {
    for (const { step, after } of inTapOrder(entry, options)) {
      if (step[0] !== place || found.has(step[1])) continue;
      const arrived = advanced(entry, after);
      found.set(step[1], arrived);
      queue.push({ place: step[1], options: arrived.options });
    }
  }
  return found;
}

/** Why each unplayed die cannot move the checker on a place. */
export function hindrances({ turn }: Entry, from: number): Hindrance[] {
  return [...new Set(turn.unplayed)].flatMap((die) => {
    const obstacle = whyNot(turn, from, die);
    return obstacle ? [{ die, obstacle }] : [];
  });
}

/** The two dice in the order that taps use them, each with the share of it that is played. */
export function facesOf({ turn: { roll, unplayed }, isSwapped }: Entry): { value: number; spent: number }[] {
  const [high, low] = [Math.max(...roll), Math.min(...roll)];
  if (high === low) {
    const played = 4 - unplayed.length;
    return [Math.min(played, 2), Math.max(played - 2, 0)].map((steps) => ({ value: high, spent: steps / 2 }));
  }
  return (isSwapped ? [low, high] : [high, low]).map((value) => ({
    value,
    spent: unplayed.includes(value) ? 0 : 1,
  }));
}
