import { useEffect } from 'react';

/** Keeps the screen on, where the browser can: a player who waits touches nothing, and a locked phone loses time. */
export function useWakeLock(isWanted: boolean): void {
  useEffect(() => {
    if (!isWanted) return undefined;
    let lock: Promise<WakeLockSentinel | undefined> | undefined;
    // The browser takes the lock away from a hidden page, and refuses it on a low battery.
    const request = (): void => {
      if (!document.hidden) lock = navigator.wakeLock?.request('screen').catch(() => undefined);
    };
    request();
    document.addEventListener('visibilitychange', request);
    return () => {
      document.removeEventListener('visibilitychange', request);
      void lock?.then((held) => held?.release());
    };
  }, [isWanted]);
}
