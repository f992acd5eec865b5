import { linksOf } from '../../../src/game/dice/index.js';
import type { Seat } from '../../../src/game/rules/index.js';
import type { Action } from '../scripts.js';

/** Gives the link of a seat's chain that an action carries, if it carries one. */
export function linkerFor(id: string): (action: Action) => object {
  const links: Record<Seat, string[]> = { white: [], black: [] };
  return ({ chain, place, seat, game }) => {
    if (!chain) return place ? { next: links[seat][place] } : {};
    links[seat] = linksOf({ id, game, seat }, chain);
    return { commitment: links[seat][0] };
  };
}
