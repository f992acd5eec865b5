import { create } from 'zustand';
import { persist } from 'zustand/middleware';

export const LANGUAGES = ['en', 'ru'] as const;
export type Language = (typeof LANGUAGES)[number];

export const THEMES = ['system', 'light', 'dark'] as const;

export interface Preferences {
  readonly language: Language;
  readonly theme: (typeof THEMES)[number];
  readonly name: string;
  readonly sound: boolean;
  readonly vibration: boolean;
  /** Calls the player back to a hidden tab, once the browser allows it too. */
  readonly notifications: boolean;
  /** Rolls whenever there is no cube decision to make. */
  readonly autoRoll: boolean;
  readonly playForced: boolean;
  readonly showPips: boolean;
  readonly muteChat: boolean;
  /** The server keys that verdicts accept, as they were typed. With none, any key is. */
  readonly pinnedKeys: string;
}

export const usePreferences = create<Preferences>()(
  persist(
    (): Preferences => ({
      language: navigator.language.startsWith('ru') ? 'ru' : 'en',
      theme: 'system',
      name: '',
      sound: true,
      vibration: true,
      notifications: false,
      autoRoll: false,
      playForced: false,
      showPips: true,
      muteChat: false,
      pinnedKeys: '',
    }),
    { name: 'fairgammon-preferences', version: 1 },
  ),
);

export function setPreferences(change: Partial<Preferences>): void {
  usePreferences.setState(change);
}
