import { BAR, CHECKERS, checkersOn, type Side } from '../../game/rules/index.js';

/** One side's checkers by name, place by place and foot first, so that each can be seen to travel. */
export type Stacks = readonly (readonly number[])[];

/** Brings stacks to a position, moving only top checkers and as few as it can. */
export function restack(previous: Stacks | undefined, side: Side): Stacks {
  const lifted = previous
    ? previous.flatMap((stack, place) => stack.slice(checkersOn(side, place)))
    : Array.from({ length: CHECKERS }, (_, checker) => checker);
  return Array.from({ length: BAR + 1 }, (_, place) => {
    const kept = previous?.[place]?.slice(0, checkersOn(side, place)) ?? [];
    return [...kept, ...lifted.splice(0, checkersOn(side, place) - kept.length)];
  });
}
