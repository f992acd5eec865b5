import { useEffect, useRef } from 'react';

const NEXT_STOPS = [
  '.table-panel',
  '.board-card:has(button)',
  '[data-movable=true]',
  '.actions .primary[aria-disabled=false]',
];

/**
 * Keeps a keyboard player's focus on what can be done next: a panel, an offer, a checker that can move, or else
 * Roll or Confirm. Of a panel or an offer it takes the frame, so that a key meant for the game answers nothing.
 * It never takes the focus from elsewhere, such as the chat.
 */
export function useKeyboardFocus(): void {
  const usesKeyboard = useRef(false);
  useEffect(() => {
    const leaving = new AbortController();
    const note = ({ type }: Event): void => {
      usesKeyboard.current = type === 'keydown';
    };
    for (const type of ['keydown', 'pointerdown']) addEventListener(type, note, { signal: leaving.signal });
    return () => leaving.abort();
  }, []);

  useEffect(() => {
    const isAdrift = document.activeElement?.matches(
      'body, .actions .primary, [data-movable=false], .dice[tabindex="-1"]',
    );
    if (!usesKeyboard.current || !isAdrift) return;
    NEXT_STOPS.map((stop) => document.querySelector<HTMLElement>(stop))
      .find(Boolean)
      ?.focus({ preventScroll: true });
  });
}
