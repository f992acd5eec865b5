import type { Position } from './position.js';
import type { Variant } from './variant.js';

export type Player = 'own' | 'opp';

interface Cube {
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
  /** Points still needed to win the match. In a money session, `Infinity`. */
  readonly away: Readonly<Record<Player, number>>;
  /** Whether this is the Crawford game. */
  readonly crawford: boolean;
  /** In a money session: whether gammons count only once the cube has been turned. */
  readonly jacoby?: boolean;
}
