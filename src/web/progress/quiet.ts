// Keeps work in the background from slowing a game, in any tab. The tabs ask each other, so nothing is left behind by one that dies.
import { useEffect, useRef } from 'react';

const CHANNEL = 'fairgammon-busy';
/** Time for a busy tab to answer. A later answer still stops the work. */
const ANSWER_MS = 500;
const ASK_AGAIN_MS = 2000;
/** A match in a hidden tab may be left for days. It is in play for this long after its last event. */
const HIDDEN_MS = 120_000;

/** Stops all work in the background while `isBusy`. `activity` changes whenever something happens. */
export function useHoldBackground(isBusy: boolean, activity?: unknown): void {
  const say = useRef<(isActivity: boolean) => void>(undefined);
  useEffect(() => {
    if (!isBusy) return undefined;
    const [channel, life] = [new BroadcastChannel(CHANNEL), new AbortController()];
    let activeAt = 0;
    say.current = (isActivity) => {
      if (isActivity) activeAt = performance.now();
      if (!document.hidden || performance.now() - activeAt < HIDDEN_MS) channel.postMessage('busy');
    };
    channel.onmessage = ({ data }) => data === 'anybody?' && say.current?.(false);
    document.addEventListener('visibilitychange', () => say.current?.(true), life);
    return () => {
      say.current = undefined;
      life.abort();
      channel.close();
    };
  }, [isBusy]);
  // biome-ignore lint/correctness/useExhaustiveDependencies: each change is a sign of life
  useEffect(() => say.current?.(true), [isBusy, activity]);
}

function sleep(ms: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, ms));
}

/** Runs `work` once no tab is busy. If one becomes so, the signal is aborted, and `work` is run again later. */
export async function whenQuiet(work: (signal: AbortSignal) => Promise<void>): Promise<void> {
  for (let isDone = false; !isDone; ) {
    const [channel, turn] = [new BroadcastChannel(CHANNEL), new AbortController()];
    channel.onmessage = ({ data }) => data === 'busy' && turn.abort();
    channel.postMessage('anybody?');
    await sleep(ANSWER_MS);
    try {
      if (!turn.signal.aborted) await work(turn.signal);
    } catch (error) {
      if (!turn.signal.aborted) throw error;
    } finally {
      channel.close();
    }
    isDone = !turn.signal.aborted;
    if (!isDone) await sleep(ASK_AGAIN_MS);
  }
}
