import type { Seat, Throw } from '../rules/index.js';
import { addCounts, countDice, type DiceCounts, NO_DICE } from './counts.js';

interface Rolled {
  readonly kind: 'draw' | 'turn';
  readonly seat: Seat | null;
  readonly dice: Throw;
  readonly fromDraw: boolean;
}

/** A player's own rolls. Backgammon's opening turn is left out, since it is never a double. */
export function countOwnRolls(
  games: readonly { readonly rolls: readonly Rolled[] }[],
  seat: Seat,
): DiceCounts {
  return games
    .map(({ rolls }) => rolls.filter((roll) => roll.kind === 'turn' && roll.seat === seat && !roll.fromDraw))
    .map((rolls) => countDice(rolls.map(({ dice }) => dice)))
    .reduce(addCounts, NO_DICE);
}
