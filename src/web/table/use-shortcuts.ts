import { useEffect, useEffectEvent } from 'react';

/** By Latin letter or the name of the key, in capitals. */
export type Shortcuts = Readonly<Record<string, (() => void) | false | undefined>>;

/** The letter that the layout gives a key, or in another alphabet the Latin one that is printed beside it. */
function letterOf({ key, code }: KeyboardEvent): string {
  return /^\P{ASCII}$/u.test(key) ? code.replace('Key', '') : key.toUpperCase();
}

export function useShortcuts(shortcuts: Shortcuts): void {
  const onKey = useEffectEvent((event: KeyboardEvent): void => {
    const { target, repeat, ctrlKey, metaKey, altKey } = event;
    const isBusy =
      target instanceof Element && target.closest('input:not([type=radio]), textarea, select, dialog');
    if (isBusy || repeat || ctrlKey || metaKey || altKey) return;
    const action = shortcuts[letterOf(event)];
    if (!action) return;
    event.preventDefault();
    action();
  });
  useEffect(() => {
    document.addEventListener('keydown', onKey);
    return () => document.removeEventListener('keydown', onKey);
  }, []);
}
