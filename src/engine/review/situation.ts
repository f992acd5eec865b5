import type { Table } from '../../game/match/index.js';
import { opponentOf, type Seat } from '../../game/rules/index.js';
import type { Situation } from '../bot/situation.js';

/** As a seat sees it, by default the one on roll. It uses no code of `match`, which would bring the dice into the computer's worker. */
export function situationAt(table: Table, seat: Seat = table.turn): Situation {
  const { variant, sides, cube, away, crawford } = table;
  return {
    variant,
    position: { own: sides[seat], opp: sides[opponentOf(seat)] },
    cube: cube && { value: cube.value, owner: cube.owner && (cube.owner === seat ? 'own' : 'opp') },
    away: { own: away[seat], opp: away[opponentOf(seat)] },
    crawford,
  };
}
