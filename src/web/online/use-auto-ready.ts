import { useEffect, useEffectEvent, useState } from 'react';
import { useIsHidden } from '../ui/use-is-hidden.js';

/**
 * Calls `onReady` once the same offsets have been in the player's sight for `waitMs`, and gives the time at which
 * it will. `offsets` is undefined when nothing is to be agreed for them.
 */
export function useAutoReady(
  offsets: string | undefined,
  waitMs: number,
  onReady: () => void,
): number | undefined {
  const isHidden = useIsHidden();
  const [dueAt, setDueAt] = useState<number>();
  const agree = useEffectEvent(onReady);
  useEffect(() => {
    if (offsets === undefined || isHidden) return undefined;
    const timer = setTimeout(agree, waitMs);
    setDueAt(Date.now() + waitMs);
    return () => {
      clearTimeout(timer);
      setDueAt(undefined);
    };
  }, [offsets, waitMs, isHidden]);
  return dueAt;
}
