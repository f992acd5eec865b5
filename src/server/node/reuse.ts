import type { Clock } from '../../platform/clock.js';

/** Calls `read` when it is asked, but gives the same answer to all who ask within `ms` of that. */
export function reuseFor<Answer>(clock: Clock, ms: number, read: () => Answer): () => Answer {
  let latest: { at: number; answer: Answer } | undefined;
  return () => {
    const now = clock.now();
    if (!latest || now >= latest.at + ms) latest = { at: now, answer: read() };
    return latest.answer;
  };
}
