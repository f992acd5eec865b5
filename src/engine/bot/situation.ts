import { flip, type Position, type Variant } from '../../game/rules/index.js';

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
  /** Points still needed to win the match. In a money session, `Infinity`. */
  readonly away: Readonly<Record<Player, number>>;
  /** Whether this is the Crawford game. */
  readonly crawford: boolean;
  /** In a money session: whether gammons count only once the cube has been turned. */
  readonly jacoby?: boolean;
}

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
