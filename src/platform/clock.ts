/** Where the server's time comes from. Tests hand in one that moves only when they say so. */
export interface Clock {
  /** Epoch milliseconds. */
  now(): number;
  /** Runs `action` once, unless the returned function is called first. The action handles its own errors. */
  after(ms: number, action: () => unknown): Cancel;
}

export type Cancel = () => void;

const LONGEST_TIMEOUT_MS = 2 ** 31 - 1;

/** Begins at the machine's time, and then runs steadily, however the machine's clock is set. */
export const systemClock: Clock = {
  now: () => Math.floor(performance.timeOrigin + performance.now()),
  after(ms, action) {
    const timer = setTimeout(action, Math.min(Math.max(0, ms), LONGEST_TIMEOUT_MS));
    return () => clearTimeout(timer);
  },
};

/** Runs `action` again and again, `ms` after it last finished. The returned function waits for a run in hand. */
export function repeat(clock: Clock, ms: number, action: () => unknown, firstMs = ms): () => Promise<void> {
  let isStopped = false;
  let running: unknown;
  const run = async (): Promise<void> => {
    running = action();
    await running;
    if (!isStopped) cancel = clock.after(ms, run);
  };
  let cancel = clock.after(firstMs, run);
  return async () => {
    isStopped = true;
    cancel();
    await running;
  };
}
