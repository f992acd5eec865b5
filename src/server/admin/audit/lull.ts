import { performance } from 'node:perf_hooks';
import { setTimeout as rest } from 'node:timers/promises';

const LOOK_MS = 200;
/** The share of its time from which the thread that plays the matches counts as busy. */
const BUSY = 0.6;
const MOST_LOOKS = 300;

/** The share of the next `ms` that this thread spends at work. */
export async function loadOver(ms: number, signal: AbortSignal): Promise<number> {
  const since = performance.eventLoopUtilization();
  await rest(ms, undefined, { signal });
  return performance.eventLoopUtilization(since).utilization;
}

/** Waits until play leaves time to spare, but no more than a minute, so that no load stops the audit altogether. */
export async function untilLull(signal: AbortSignal, measure = loadOver): Promise<void> {
  for (let look = 0; look < MOST_LOOKS; look++) if ((await measure(LOOK_MS, signal)) < BUSY) return;
}
