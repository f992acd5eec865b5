import { create } from 'zustand';
import type { PackedMatch } from '../../api/progress.js';
import type { Review } from '../../engine/review/report.js';
import type { ReviewProgress } from '../../engine/review/review.js';
import { runReview } from '../computer/computer.js';
import type { Owner } from './owner.js';
import { unpack } from './packed-match.js';
import { digestsOf, ENGINE, keepReview, reviewOf, rowsOf } from './store.js';

/** The ids of matches that could not be reviewed. The next visit tries them again. */
export const useFailedReviews = create<readonly string[]>(() => []);

/** Reviews a match in a worker, which ends with the review or at the signal. */
export function review(
  match: PackedMatch,
  signal: AbortSignal,
  show?: (progress: ReviewProgress) => void,
): Promise<Review> {
  const worker = new AbortController();
  return new Promise<Review>((resolve, reject) => {
    signal.throwIfAborted();
    signal.addEventListener('abort', () => reject(signal.reason), worker);
    runReview(unpack(match), worker.signal, (progress) => {
      show?.(progress);
      if (progress.done === progress.total) resolve(progress.review);
    }).catch(reject);
  }).finally(() => worker.abort());
}

/** One tab at a time. Plain HTTP has no locks: there two tabs may review the same match, which only wastes time. */
async function inTurn(signal: AbortSignal, work: () => Promise<void>): Promise<void> {
  await (navigator.locks ? navigator.locks.request('fairgammon-review', { signal }, work) : work());
}

/** Reviews, newest first, every kept match that this engine has not seen. */
export async function reviewAll(owner: Owner, signal: AbortSignal): Promise<void> {
  const digests = await digestsOf(owner);
  const done = new Set(digests.flatMap(({ id, engine }) => (engine === ENGINE ? id : [])));
  const waiting = (await rowsOf(owner))
    .flatMap(({ entry: { id, kept } }) => (kept && !done.has(id) ? { id, ...kept } : []))
    .sort((one, other) => other.playedAt - one.playedAt);
  for (const { id, match } of waiting) {
    if (useFailedReviews.getState().includes(id)) continue;
    await inTurn(signal, async () => {
      await keepReview(owner, id, match, (await reviewOf(owner, id)) ?? (await review(match, signal)));
    }).catch(() => {
      signal.throwIfAborted();
      useFailedReviews.setState((ids) => [...ids, id], true);
    });
  }
}
