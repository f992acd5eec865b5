import type { Throw } from '../rules/index.js';

export const DIE_FACES: readonly number[] = [1, 2, 3, 4, 5, 6];

/** The 21 distinct rolls. */
export const ROLLS: readonly { readonly roll: Throw; readonly chance: number }[] = DIE_FACES.flatMap((high) =>
  DIE_FACES.slice(0, high).map((low) => ({ roll: [high, low], chance: (high === low ? 1 : 2) / 36 })),
);
