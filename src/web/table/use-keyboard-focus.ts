import { useEffect, useRef } from 'react';

const NEXT_STOPS = ['.table-panel', '.resign-card', '[data-movable=true]', '.actions'];
const ADRIFT = 'body, .actions, .actions [aria-disabled=true], [data-movable=false], .dice[tabindex="-1"]';

/**
 * Keeps a keyboard player's focus on what can be done next: a panel, a checker that can move, or else the buttons.
 * Of a panel or the buttons it takes the frame, so that one Enter too many presses nothing.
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
    if (!usesKeyboard.current || !document.activeElement?.matches(ADRIFT)) return;
    NEXT_STOPS.map((stop) => document.querySelector<HTMLElement>(stop))
      .find(Boolean)
      ?.focus({ preventScroll: true });
  });
}
