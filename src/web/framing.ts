// The table inside a host's own page.
import { useEffect } from 'react';
import type { BySeat, Seat } from '../game/rules/index.js';
import { LANGUAGES } from '../platform/translate.js';
import { setPreferences, THEMES } from './preferences.js';

export const IS_FRAMED = window.parent !== window;

export type FrameMessage =
  | { readonly type: 'fairgammon:started'; readonly match: string }
  | {
      readonly type: 'fairgammon:ended';
      /** Null for a pairing that never became a match. */
      readonly match: string | null;
      readonly winner: Seat | null;
      readonly reason: string;
      readonly score: BySeat<number>;
    };

/** Takes `?lang=` and `?theme=` from the address. */
export function applyLinkPreferences(): void {
  const asked = new URLSearchParams(location.search);
  const language = LANGUAGES.find((known) => known === asked.get('lang'));
  const theme = THEMES.find((known) => known === asked.get('theme'));
  setPreferences({ ...(language && { language }), ...(theme && { theme }) });
}

/** Posts the message once for each load of the page. Only origins that the operator allows can be its parent. */
export function usePostToParent(message: FrameMessage | null | undefined): void {
  const json = IS_FRAMED && message && JSON.stringify(message);
  useEffect(() => {
    if (json) parent.postMessage(JSON.parse(json), '*');
  }, [json]);
}
