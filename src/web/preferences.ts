import { create } from 'zustand';
import { persist } from 'zustand/middleware';
import type { Language } from '../platform/translate.js';
import { lenientStorage } from './ui/lenient-storage.js';

export const THEMES = ['system', 'light', 'dark'] as const;
export const BOARD_STYLES = ['walnut', 'felt', 'marine', 'slate'] as const;
export const HOME_SIDES = ['left', 'right'] as const;
export const CHECKER_COLOURS = ['seat', 'white', 'black'] as const;

export interface Preferences {
  readonly language: Language;
  readonly theme: (typeof THEMES)[number];
  readonly boardStyle: (typeof BOARD_STYLES)[number];
  /** Where the player at the bottom bears off, which sets the direction of play. */
  readonly homeSide: (typeof HOME_SIDES)[number];
  /** The colour that the player's own checkers are drawn in, whatever their seat. */
  readonly checkerColour: (typeof CHECKER_COLOURS)[number];
  readonly showNumbers: boolean;
  readonly name: string;
  readonly sound: boolean;
  readonly vibration: boolean;
  /** Calls the player back to a page that is hidden or closed, once the browser allows it too. */
  readonly notifications: boolean;
  /** Rolls whenever there is no cube decision to make. */
  readonly autoRoll: boolean;
  readonly playForced: boolean;
  /** Agrees to the offsets after a few seconds, unless the player touches them. */
  readonly autoReady: boolean;
  /** Against the computer only. */
  readonly warnOfBlunders: boolean;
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
      boardStyle: 'walnut',
      homeSide: 'right',
      checkerColour: 'seat',
      showNumbers: true,
      name: '',
      sound: true,
      vibration: true,
      notifications: false,
      autoRoll: true,
      playForced: true,
      autoReady: true,
      warnOfBlunders: false,
      showPips: true,
      muteChat: false,
      pinnedKeys: '',
    }),
    { name: 'fairgammon-preferences', version: 1, storage: lenientStorage() },
  ),
);

export function setPreferences(change: Partial<Preferences>): void {
  usePreferences.setState(change);
}
