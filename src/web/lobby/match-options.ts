import { create } from 'zustand';
import { persist } from 'zustand/middleware';
import { type OnlineScheme, usualScheme } from '../../game/dice/scheme.js';
import type { ClockPreset } from '../../game/protocol/index.js';
import { rulesOf, type Variant } from '../../game/rules/index.js';
import { usePreferences } from '../preferences.js';
import { lenientStorage } from '../ui/lenient-storage.js';

export interface MatchOptions {
  readonly variant: Variant;
  /** Until the player has chosen a game, it goes by the language. */
  readonly isVariantChosen: boolean;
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
      isVariantChosen: false,
      length: 3,
      clock: 'standard',
      cube: {},
      wantsClassic: false,
      privateChat: true,
      listed: false,
    }),
    {
      name: 'fairgammon-match-options',
      version: 3,
      storage: lenientStorage(),
      migrate(stored, version): MatchOptions {
        const { dice: _, ...options } = stored as MatchOptions & { dice: unknown };
        // Version 1 stored the default dice of its time as if the player had chosen them.
        return { ...options, isVariantChosen: true, wantsClassic: version > 1 && options.wantsClassic };
      },
    },
  ),
);

export function chooseVariant(variant: Variant): void {
  useMatchOptions.setState({ variant, isVariantChosen: true });
}

/** To a Russian speaker, nardy means long nardy. */
function followLanguage(): void {
  const usual = usePreferences.getState().language === 'ru' ? 'long-nardy' : 'backgammon';
  const { variant, isVariantChosen } = useMatchOptions.getState();
  if (!isVariantChosen && variant !== usual) useMatchOptions.setState({ variant: usual });
}
followLanguage();
usePreferences.subscribe(followLanguage);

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
