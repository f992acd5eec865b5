import {
  beginTurn,
  checkersOn,
  nextSteps,
  type Obstacle,
  OFF,
  type Position,
  positionKey,
  type Step,
  type StepOption,
  type Throw,
  type Turn,
  type Variant,
  whyNot,
} from '../../game/rules/index.js';

/** A move in the making: nothing here has been sent. */
export interface MoveDraft {
  readonly turn: Turn;
  /** The steps that lead to a complete legal turn. With none, the turn is complete. */
  readonly options: readonly StepOption[];
  /** Whether a tap tries the lower die first. */
  readonly isSwapped: boolean;
  readonly previous: MoveDraft | undefined;
}

export interface Hindrance {
  readonly die: number;
  readonly obstacle: Obstacle;
}

export function beginDraft(variant: Variant, position: Position, roll: Throw): MoveDraft {
  const turn = beginTurn(variant, position, roll);
  return { turn, options: nextSteps(turn), isSwapped: false, previous: undefined };
}

function advanced(draft: MoveDraft, turn: Turn): MoveDraft {
  return { ...draft, turn, options: nextSteps(turn), previous: draft };
}

function inTapOrder(draft: MoveDraft, options: readonly StepOption[]): readonly StepOption[] {
  return draft.isSwapped ? options.toReversed() : options;
}

export function swapDice(draft: MoveDraft): MoveDraft {
  return { ...draft, isSwapped: !draft.isSwapped };
}

export function undo(draft: MoveDraft): MoveDraft {
  return draft.previous ? { ...draft.previous, isSwapped: draft.isSwapped } : draft;
}

/** The places with a checker that can move, in the order of taps. */
export function originsOf(draft: MoveDraft): number[] {
  return [...new Set(inTapOrder(draft, draft.options).map(({ step }) => step[0]))];
}

/** Moves a checker with the first die that it can use. */
export function tap(draft: MoveDraft, from: number): MoveDraft | undefined {
  const option = inTapOrder(draft, draft.options).find(({ step }) => step[0] === from);
  return option && advanced(draft, option.after);
}

/** Each place that one checker can reach, by the fewest dice, and the draft once it is there. */
export function reachable(draft: MoveDraft, from: number): Map<number, MoveDraft> {
  const found = new Map<number, MoveDraft>();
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

/** Brings two checkers to a point that has none of the player's. */
export function makePoint(draft: MoveDraft, point: number): MoveDraft | undefined {
  if (point === OFF || checkersOn(draft.turn.position.own, point) > 0) return undefined;
  const landing = (options: readonly StepOption[]): StepOption[] =>
    options.filter(({ step }) => step[1] === point);
  const [second] = landing(draft.options).flatMap(({ after }) => landing(nextSteps(after)));
  return second && advanced(draft, second.after);
}

/** Takes off as many checkers as the dice left allow, and moves no other. */
export function bearOff(draft: MoveDraft): MoveDraft | undefined {
  const furthest = (turn: Turn): Turn =>
    nextSteps(turn)
      .filter(({ step }) => step[1] === OFF)
      .map(({ after }) => furthest(after))
      .reduce((best, other) => (other.steps.length > best.steps.length ? other : best), turn);
  const turn = furthest(draft.turn);
  return turn === draft.turn ? undefined : advanced(draft, turn);
}

/** What a tap on an empty point or the tray does: it makes the point, or else brings one checker by the fewest dice. */
export function bring(draft: MoveDraft, to: number): MoveDraft | undefined {
  if (checkersOn(draft.turn.position.own, to) > 0 && to !== OFF) return undefined;
  const byTwoOrOff = to === OFF ? bearOff(draft) : makePoint(draft, to);
  if (byTwoOrOff) return byTwoOrOff;
  const arrivals = originsOf(draft).flatMap((from) => reachable(draft, from).get(to) ?? []);
  return arrivals.toSorted((a, b) => a.turn.steps.length - b.turn.steps.length)[0];
}

/** Plays the rest of the turn as well, if every way of playing it ends alike. Undo takes back both together. */
export function withForcedRest(draft: MoveDraft): MoveDraft {
  let only: Turn | undefined;
  const endsAlike = (turn: Turn): boolean => {
    const options = nextSteps(turn);
    if (options.length > 0) return options.every(({ after }) => endsAlike(after));
    only ??= turn;
    return positionKey(turn.position) === positionKey(only.position);
  };
  return endsAlike(draft.turn) && only ? { ...draft, turn: only, options: [] } : draft;
}

/** The draft of a whole play, which one Undo takes back. */
export function withPlay(draft: MoveDraft, steps: readonly Step[]): MoveDraft {
  const start = draft.previous ? withPlay(draft.previous, []) : draft;
  const turn = steps.reduce(
    (before, [from, to]) =>
      nextSteps(before).findLast(({ step }) => step[0] === from && step[1] === to)?.after ?? before,
    start.turn,
  );
  return steps.length > 0 ? advanced(start, turn) : start;
}

/** Why each unplayed die cannot move the checker on a place. */
export function hindrances({ turn }: MoveDraft, from: number): Hindrance[] {
  return [...new Set(turn.unplayed)].flatMap((die) => {
    const obstacle = whyNot(turn, from, die);
    return obstacle ? [{ die, obstacle }] : [];
  });
}

/** Why no checker can land on a place, or why the one on `from` cannot. Empty if no die goes that far. */
export function hindrancesTo(draft: MoveDraft, to: number, from?: number): Hindrance[] {
  const { own } = draft.turn.position;
  const origins = from === undefined ? [...own.keys()].filter((place) => place > to && own[place]) : [from];
  const lastStep = ([place, there]: [number, MoveDraft]): Hindrance[] =>
    hindrances(there, place).filter(({ die }) => Math.max(OFF, place - die) === to);
  const direct = origins.flatMap((origin) => lastStep([origin, draft]));
  const further = origins.flatMap((origin) => [...reachable(draft, origin)].flatMap(lastStep));
  return [...new Map((direct.length > 0 ? direct : further).map((each) => [each.die, each])).values()];
}

/** The two dice in the order that taps use them, each with the share of it that is played. */
export function facesOf({
  turn: { roll, unplayed },
  isSwapped,
}: MoveDraft): { value: number; spent: number }[] {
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
