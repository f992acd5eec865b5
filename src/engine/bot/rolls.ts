import type { Throw } from '../../game/rules/index.js';

export interface Roll {
  readonly dice: Throw;
  readonly chance: number;
}

const FACES = [1, 2, 3, 4, 5, 6];

/** The 21 rolls, in the order in which the kernel goes through them. */
export const ROLLS: readonly Roll[] = FACES.flatMap((high) =>
  FACES.slice(0, high).map((low): Roll => ({ dice: [high, low], chance: (high === low ? 1 : 2) / 36 })),
);
