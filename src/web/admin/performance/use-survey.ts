import { useEffect, useState } from 'react';
import type { PerformanceLine } from '../../../api/performance.js';
import { askLines } from '../api.js';

export interface Survey {
  readonly lines: readonly PerformanceLine[];
  /** No more lines will come. Without an `end` among them, the answer was cut off. */
  readonly isOver: boolean;
  readonly error?: unknown;
}

const BEGUN: Survey = { lines: [], isOver: false };

/** The answer so far. Leaving the page stops the server's work. */
export function useSurvey(query: string): Survey {
  const [survey, setSurvey] = useState(BEGUN);
  useEffect(() => {
    const leaving = new AbortController();
    const { signal } = leaving;
    const update = (more: readonly PerformanceLine[], ending?: Omit<Survey, 'lines'>): void => {
      if (!signal.aborted)
        setSurvey(({ lines }) => ({ isOver: false, ...ending, lines: [...lines, ...more] }));
    };
    async function read(): Promise<void> {
      for await (const lines of askLines<PerformanceLine>(`/performance?${query}`, { signal })) update(lines);
    }
    setSurvey(BEGUN);
    read().then(
      () => update([], { isOver: true }),
      (error) => update([], { isOver: true, error }),
    );
    return () => leaving.abort();
  }, [query]);
  return survey;
}

export function linesOf<Type extends PerformanceLine['type']>(
  { lines }: Survey,
  type: Type,
): Extract<PerformanceLine, { type: Type }>[] {
  return lines.filter((line): line is Extract<PerformanceLine, { type: Type }> => line.type === type);
}
