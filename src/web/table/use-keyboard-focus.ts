import { useEffect, useRef } from 'react';

/**
 * Keeps a keyboard player's focus on what can be done next: a checker that can move, or else Roll or Confirm.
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
    const isAdrift = document.activeElement?.matches('body, .actions .primary, [data-movable=false]');
    if (!usesKeyboard.current || !isAdrift) return;
    const find = (selector: string): HTMLElement | null => document.querySelector<HTMLElement>(selector);
    (find('[data-movable=true]') ?? find('.actions .primary[aria-disabled=false]'))?.focus({
      preventScroll: true,
    });
  });
}
