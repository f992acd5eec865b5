import { useEffect, useState } from 'react';
import type { TurnTaken } from '../../formats/story.js';
import type { BySeat, Side } from '../../game/rules/index.js';
import { useReducedMotion } from '../ui/use-media.js';
import { sidesAfter } from './position.js';

const STEP_MS = 300;

/** The board part-way through the move just made, so that it is seen step by step. One made by hand was seen already. */
export function usePlayback(turn: TurnTaken | undefined, wasByHand: boolean): BySeat<Side> | undefined {
  const isStill = useReducedMotion();
  const [progress, setProgress] = useState({ seq: turn?.seq, steps: Number.POSITIVE_INFINITY });
  const seq = turn?.seq;
  const steps = progress.seq === seq ? progress.steps : 1;
  const isUnderWay = turn !== undefined && !wasByHand && !isStill && steps <= (turn.steps?.length ?? 0);
  useEffect(() => {
    if (!isUnderWay) return undefined;
    const timer = setTimeout(() => setProgress({ seq, steps: steps + 1 }), STEP_MS);
    return () => clearTimeout(timer);
  }, [isUnderWay, seq, steps]);
  return isUnderWay ? sidesAfter(turn, steps) : undefined;
}
