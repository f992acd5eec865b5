import { type RefObject, useEffect, useEffectEvent, useRef } from 'react';

/**
 * Whether the last tap was on something that has since left its place to a button of the game: on a `cover`
 * such as a dialog, which can lie over any of them, or on a `guest` in Roll's place, such as Back to the game.
 */
export type LastTap = 'cover' | 'guest' | undefined;

/** A tap on Roll or Confirm is not counted, so that no number of repeats wears the doubt away. */
export function useLastTap(isInPlay: boolean, onCover: () => void): RefObject<LastTap> {
  const lastTap = useRef<LastTap>(undefined);
  const note = useEffectEvent(({ target }: Event): void => {
    if (!(target instanceof Element) || !target.closest('button, a, dialog')) return;
    if (target.closest('[data-action=roll], [data-action=confirm]')) return;
    // A panel before a game is followed by the draw, and by nothing that a tap could spoil.
    const isCover = target.closest(isInPlay ? 'dialog, .toast, .table-panel' : 'dialog, .toast');
    lastTap.current = isCover ? 'cover' : target.closest('[data-guest]') && isInPlay ? 'guest' : undefined;
    if (isCover) onCover();
  });
  useEffect(() => {
    // On the way down, while the target is still in the page.
    document.addEventListener('click', note, true);
    return () => document.removeEventListener('click', note, true);
  }, []);
  return lastTap;
}
