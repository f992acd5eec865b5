import { create } from 'zustand';
import { persist } from 'zustand/middleware';
import { type OnlineScheme, usualScheme } from '../../game/dice/scheme.js';
import type { ClockPreset } from '../../game/protocol/index.js';
import { rulesOf, type Variant } from '../../game/rules/index.js';

export interface MatchOptions {
  readonly variant: Variant;
  readonly length: number;
  readonly clock: ClockPreset;
  /** Only the variants in which the player has had a say. */
  readonly cube: Partial<Record<Variant, boolean>>;
  /** Only ever with a friend: each player has to trust the other's device. */
  readonly wantsClassic: boolean;
  readonly privateChat: boolean;
  /** The table stands in the lobby, open to anybody. */
  readonly listed: boolean;
}

export const useMatchOptions = create<MatchOptions>()(
  persist(
    (): MatchOptions => ({
      variant: 'backgammon',
      length: 3,
      clock: 'standard',
      cube: {},
      wantsClassic: false,
      privateChat: true,
      listed: false,
    }),
    {
      name: 'fairgammon-match-options',
      version: 2,
      // Version 1 stored the default dice of its time as if the player had chosen them.
      migrate(stored): MatchOptions {
        const { dice: _, ...options } = stored as MatchOptions & { dice: unknown };
        return { ...options, wantsClassic: false };
      },
    },
  ),
);

export function cubeOf({ cube, variant }: MatchOptions): boolean {
  return cube[variant] ?? rulesOf(variant).cubeByDefault;
}

export function diceFor(
  { wantsClassic, listed }: MatchOptions,
  offered: readonly OnlineScheme[],
): OnlineScheme {
  return !listed && wantsClassic && offered.includes('classic') ? 'classic' : usualScheme(offered);
}

/** A stranger cannot be trusted to come back. */
export function clockOf({ clock, listed }: MatchOptions): ClockPreset {
  return listed && clock === 'none' ? 'relaxed' : clock;
}
