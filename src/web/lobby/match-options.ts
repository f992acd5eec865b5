import { create } from 'zustand';
import { persist } from 'zustand/middleware';
import type { OnlineScheme } from '../../dice/scheme.js';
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

export const useMatchOptions = create<MatchOptions>()(
  persist(
    (): MatchOptions => ({
      variant: 'backgammon',
      length: 3,
      clock: 'standard',
      cube: {},
      dice: { friend: 'classic', anyone: 'mixed' },
      privateChat: true,
    }),
    { name: 'fairgammon-match-options', version: 1 },
  ),
);

export function cubeOf({ cube, variant }: MatchOptions): boolean {
  return cube[variant] ?? rulesOf(variant).cubeByDefault;
}

/** The chosen dice, or where this server does not offer them, the last that it does. */
export function diceFor(
  opponent: Opponent,
  { dice }: MatchOptions,
  offered: readonly OnlineScheme[],
): OnlineScheme {
  return offered.includes(dice[opponent]) ? dice[opponent] : (offered.at(-1) ?? dice[opponent]);
}
