import { useCallback, useState } from 'react';

export interface Action {
  readonly isPending: boolean;
  /** Why the latest run failed. */
  readonly error: unknown;
  run(task: () => Promise<unknown>): void;
}

/** Tracks something that the user asked for and that takes a while. */
export function useAction(): Action {
  const [pending, setPending] = useState(0);
  const [error, setError] = useState<unknown>();
  const run = useCallback((task: () => Promise<unknown>): void => {
    setPending((count) => count + 1);
    setError(undefined);
    task()
      .catch(setError)
      .finally(() => setPending((count) => count - 1));
  }, []);
  return { isPending: pending > 0, error, run };
}
