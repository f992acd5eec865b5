import { useEffect, useState } from 'react';

/** What some work found, or why it failed. */
export type Outcome<Found> = Partial<Found> & { readonly error?: unknown };

/**
 * What `work` makes of the input. Undefined until there is an outcome for exactly this input, so that an old
 * verdict never stands beside new files. `signal` is aborted once the outcome is no longer wanted.
 */
export function useOutcome<Input, Found extends object>(
  input: Input,
  work: (input: Input, signal: AbortSignal) => Promise<Found>,
): Outcome<Found> | undefined {
  const [latest, setLatest] = useState<{ of: Input; outcome: object }>();
  useEffect(() => {
    const unwanted = new AbortController();
    void work(input, unwanted.signal)
      .catch((error) => ({ error }))
      .then((outcome) => unwanted.signal.aborted || setLatest({ of: input, outcome }));
    return () => unwanted.abort();
  }, [input, work]);
  return latest?.of === input ? latest.outcome : undefined;
}
