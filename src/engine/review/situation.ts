import type { Table } from '../../game/match/index.js';
import { opponentOf } from '../../game/rules/index.js';
import type { Situation } from '../bot/situation.js';

/** As the player on roll sees it. It uses no code of `match`, which would bring the dice into the computer's worker. */
export function situationAt(table: Table): Situation {
  const { variant, sides, turn, cube, away, crawford } = table;
  return {
    variant,
    position: { own: sides[turn], opp: sides[opponentOf(turn)] },
    cube: cube && { value: cube.value, owner: cube.owner && (cube.owner === turn ? 'own' : 'opp') },
    away: { own: away[turn], opp: away[opponentOf(turn)] },
    crawford,
  };
}
