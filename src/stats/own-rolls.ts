import type { Seat } from '../rules/index.js';
import type { GameReport } from '../verify/index.js';
import { addCounts, countDice, type DiceCounts, NO_DICE } from './counts.js';

/** A player's own rolls. Backgammon's opening turn is left out, since it is never a double. */
export function countOwnRolls(games: readonly GameReport[], seat: Seat): DiceCounts {
  return games
    .map(({ rolls }) => rolls.filter((roll) => roll.kind === 'turn' && roll.seat === seat && !roll.fromDraw))
    .map((rolls) => countDice(rolls.map(({ dice }) => dice)))
    .reduce(addCounts, NO_DICE);
}
