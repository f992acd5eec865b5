import { useEffect, useState } from 'react';
import type { Analysis } from '../../engine/analysis/analysis.js';
import type { MatchPosition } from '../../engine/analysis/match-position.js';
import { type Rollout, rollOut, USUAL_SEED } from '../../engine/analysis/rollout.js';
import { startRolloutThreads } from '../computer/computer.js';
import { useHoldBackground } from '../progress/quiet.js';
import { useWakeLock } from '../table/use-wake-lock.js';

interface Order {
  readonly position: MatchPosition;
  readonly contenders: Analysis;
  readonly trials: number;
}

export interface RolloutRun {
  /** Of the rollout that is running. */
  readonly trials: number | undefined;
  /** It grows while the rollout runs, and stays when that is stopped. */
  readonly result: Rollout | undefined;
  readonly wasCutShort: boolean;
  readonly error: unknown;
  start(order: Order): void;
  stop(): void;
}

/** One rollout at a time, on all cores. It ends with the component. */
export function useRollout(): RolloutRun {
  const [order, setOrder] = useState<Order>();
  const [{ result, error, isStopped }, setState] = useState<{
    result?: Rollout;
    error?: unknown;
    isStopped?: boolean;
  }>({});
  useWakeLock(order !== undefined);
  useHoldBackground(order !== undefined, result);
  useEffect(() => {
    if (!order) return undefined;
    const life = new AbortController();
    rollOut(order.position, order.contenders, {
      trials: order.trials,
      seed: USUAL_SEED,
      threads: startRolloutThreads(life.signal),
      signal: life.signal,
      onProgress: (soFar) => setState({ result: soFar }),
    })
      .catch((failure) => setState((last) => ({ ...last, error: failure })))
      .then(() => life.signal.aborted || setOrder(undefined));
    return () => life.abort();
  }, [order]);
  return {
    trials: order?.trials,
    result,
    wasCutShort: isStopped === true && !result,
    error,
    start(next) {
      setState({});
      setOrder(next);
    },
    stop() {
      setState((last) => ({ ...last, isStopped: true }));
      setOrder(undefined);
    },
  };
}
