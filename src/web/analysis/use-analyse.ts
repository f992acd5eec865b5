import { useCallback, useRef } from 'react';
import type { Analysis } from '../../engine/analysis/analysis.js';
import type { MatchPosition } from '../../engine/analysis/match-position.js';
import type { Step } from '../../game/rules/index.js';
import { startAnalyst } from '../computer/computer.js';
import { useEngine } from '../offline/use-engine.js';
import { TextError } from '../ui/error-text.js';
import { isInRunningMatch } from './running-match.js';
import { analysisText } from './text.js';

export type Analyse = (position: MatchPosition, tried?: readonly Step[]) => Promise<Analysis>;

/** The board's one way to the engine's opinion. It refuses the position of a match that is still being played. */
export function useAnalyse(): Analyse {
  const analyst = useRef(useEngine(startAnalyst));
  return useCallback(async (position, tried) => {
    if (await isInRunningMatch(position)) throw new TextError(analysisText, { code: 'runningMatch' });
    const analysis = await analyst.current()?.analyse(position, tried && [tried]);
    if (!analysis) throw new Error('The engine has not started.');
    return analysis;
  }, []);
}
