import { create } from 'zustand';
import { persist } from 'zustand/middleware';
import { type OnlineScheme, usualScheme } from '../../dice/scheme.js';
import type { ClockPreset } from '../../protocol/index.js';
import { rulesOf, type Variant } from '../../rules/index.js';

export const OPPONENTS = ['friend', 'anyone'] as const;
export type Opponent = (typeof OPPONENTS)[number];

export interface MatchOptions {
  readonly variant: Variant;
  readonly length: number;
  readonly clock: ClockPreset;
  /** Only the variants in which the player has had a say. */
  readonly cube: Partial<Record<Variant, boolean>>;
  /** Apart, so that dice chosen for a friend are never played against a stranger. */
  readonly dice: Record<Opponent, OnlineScheme>;
  readonly privateChat: boolean;
}

const USUAL_DICE: MatchOptions['dice'] = { friend: 'sealed', anyone: 'sealed' };

export const useMatchOptions = create<MatchOptions>()(
  persist(
    (): MatchOptions => ({
      variant: 'backgammon',
      length: 3,
      clock: 'standard',
      cube: {},
      dice: USUAL_DICE,
      privateChat: true,
    }),
    {
      name: 'fairgammon-match-options',
      version: 2,
      // Version 1 stored the defaults of its time as if the player had chosen them.
      migrate: (stored): MatchOptions => ({ ...(stored as MatchOptions), dice: USUAL_DICE }),
    },
  ),
);

export function cubeOf({ cube, variant }: MatchOptions): boolean {
  return cube[variant] ?? rulesOf(variant).cubeByDefault;
}

/** The chosen dice, or where this server does not offer them, its usual ones. */
export function diceFor(
  opponent: Opponent,
  { dice }: MatchOptions,
  offered: readonly OnlineScheme[],
): OnlineScheme {
  return offered.includes(dice[opponent]) ? dice[opponent] : usualScheme(offered);
}
