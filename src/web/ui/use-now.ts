import { useEffect, useReducer } from 'react';

const TICK_MS = 200;

/** This device's time, with a render several times a second for as long as something counts down. */
export function useNow(isTicking: boolean): number {
  const [, tick] = useReducer((ticks: number) => ticks + 1, 0);
  useEffect(() => {
    if (!isTicking) return undefined;
    const timer = setInterval(tick, TICK_MS);
    return () => clearInterval(timer);
  }, [isTicking]);
  return Date.now();
}
