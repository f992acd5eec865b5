import { flip } from '../rules/index.js';
import type { Player, Situation } from '../rules/situation.js';

export type { Player, Situation };

/** What decides how much a game is worth. */
export type Score = Pick<Situation, 'cube' | 'away' | 'crawford' | 'jacoby'>;

export function stake({ cube }: Score): number {
  return cube?.value ?? 1;
}

/** False too when the cube is dead: the player wins the match at the present stake. */
export function canUseCube({ cube, away, crawford }: Score, player: Player): boolean {
  return cube !== null && !crawford && (cube.owner ?? player) === player && away[player] > cube.value;
}

export function afterTake(score: Score, taker: Player): Score {
  return { ...score, cube: { value: 2 * stake(score), owner: taker } };
}

export function scoreOfOther({ cube, away, crawford, jacoby }: Score): Score {
  return {
    cube: cube && { value: cube.value, owner: cube.owner && (cube.owner === 'own' ? 'opp' : 'own') },
    away: { own: away.opp, opp: away.own },
    crawford,
    ...(jacoby && { jacoby }),
  };
}

export function fromOtherSide(situation: Situation): Situation {
  return { variant: situation.variant, position: flip(situation.position), ...scoreOfOther(situation) };
}
