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

/** A move in the making: nothing here has been sent. */
export interface Draft {
  readonly turn: Turn;
  /** The steps that lead to a complete legal turn. With none, the turn is complete. */
  readonly options: readonly StepOption[];
  /** Whether a tap tries the lower die first. */
  readonly isSwapped: boolean;
  readonly previous: Draft | undefined;
}

export interface Hindrance {
  readonly die: number;
  readonly obstacle: Obstacle;
}

export function beginDraft(variant: Variant, position: Position, roll: Throw): Draft {
  const turn = beginTurn(variant, position, roll);
  return { turn, options: nextSteps(turn), isSwapped: false, previous: undefined };
}

function advanced(draft: Draft, turn: Turn): Draft {
  return { ...draft, turn, options: nextSteps(turn), previous: draft };
}

function inTapOrder(draft: Draft, options: readonly StepOption[]): readonly StepOption[] {
  return draft.isSwapped ? options.toReversed() : options;
}

export function swapDice(draft: Draft): Draft {
  return { ...draft, isSwapped: !draft.isSwapped };
}

export function undo(draft: Draft): Draft {
  return draft.previous ? { ...draft.previous, isSwapped: draft.isSwapped } : draft;
}

/** Moves a checker with the first die that it can use. */
export function tap(draft: Draft, from: number): Draft | undefined {
  const option = inTapOrder(draft, draft.options).find(({ step }) => step[0] === from);
  return option && advanced(draft, option.after);
}

/** Each place that one checker can reach, by the fewest dice, and the draft once it is there. */
export function reachable(draft: Draft, from: number): Map<number, Draft> {
  const found = new Map<number, Draft>();
  const queue = [{ place: from, options: draft.options }];
  for (const { place, options } of queue) {
    for (const { step, after } of inTapOrder(draft, options)) {
      if (step[0] !== place || found.has(step[1])) continue;
      const arrived = advanced(draft, after);
      found.set(step[1], arrived);
      queue.push({ place: step[1], options: arrived.options });
    }
  }
  return found;
}

/** Why each unplayed die cannot move the checker on a place. */
export function hindrances({ turn }: Draft, from: number): Hindrance[] {
  return [...new Set(turn.unplayed)].flatMap((die) => {
    const obstacle = whyNot(turn, from, die);
    return obstacle ? [{ die, obstacle }] : [];
  });
}

/** The two dice in the order that taps use them, each with the share of it that is played. */
export function facesOf({ turn: { roll, unplayed }, isSwapped }: Draft): { value: number; spent: number }[] {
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
