import { useEffect, useEffectEvent } from 'react';

/** By `KeyboardEvent.code`, so that the keys stay where they are in a Russian layout. */
export type Shortcuts = Readonly<Record<string, (() => void) | false | undefined>>;

export function useShortcuts(shortcuts: Shortcuts): void {
  const onKey = useEffectEvent((event: KeyboardEvent): void => {
    const { target, code, repeat, ctrlKey, metaKey, altKey } = event;
    const isBusy = target instanceof Element && target.closest('input, textarea, select, dialog');
    const action = shortcuts[code];
    if (!action || isBusy || repeat || ctrlKey || metaKey || altKey) return;
    event.preventDefault();
    action();
  });
  useEffect(() => {
    document.addEventListener('keydown', onKey);
    return () => document.removeEventListener('keydown', onKey);
  }, []);
}
