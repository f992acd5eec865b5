import { flip, type Position, type Variant } from '../rules/index.js';

export type Player = 'own' | 'opp';

export interface Cube {
  readonly value: number;
  /** `null` while the cube is in the middle. */
  readonly owner: Player | null;
}

/** All that the computer is told, apart from a roll already made. `own` is the computer. */
export interface Situation {
  readonly variant: Variant;
  readonly position: Position;
  /** `null` in a match without the cube. */
  readonly cube: Cube | null;
  /** Points still needed to win the match. */
  readonly away: Readonly<Record<Player, number>>;
  /** Whether this is the Crawford game. */
  readonly crawford: boolean;
}

export function fromOtherSide({ variant, position, cube, away, crawford }: Situation): Situation {
  return {
    variant,
    position: flip(position),
    cube: cube && { value: cube.value, owner: cube.owner && (cube.owner === 'own' ? 'opp' : 'own') },
    away: { own: away.opp, opp: away.own },
    crawford,
  };
}
