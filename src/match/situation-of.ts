import type { Seat } from '../rules/index.js';
import type { Situation } from '../rules/situation.js';
import { positionOf, type Table } from './table.js';

export function sideOf(seat: Seat, viewer: Seat): 'own' | 'opp' {
  return seat === viewer ? 'own' : 'opp';
}

/** As one seat sees it: unless another is named, the one on roll. */
export function situationOf(table: Table, seat: Seat = table.turn): Situation {
  const { variant, cube, away, crawford } = table;
  return {
    variant,
    position: positionOf(table, seat),
    cube: cube && { value: cube.value, owner: cube.owner && sideOf(cube.owner, seat) },
    away: seat === 'white' ? { own: away.white, opp: away.black } : { own: away.black, opp: away.white },
    crawford,
  };
}
