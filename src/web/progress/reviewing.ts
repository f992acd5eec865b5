import { create } from 'zustand';
import type { PackedMatch } from '../../api/progress.js';
import type { Review } from '../../engine/review/report.js';
import type { ReviewProgress } from '../../engine/review/review.js';
import { runReview } from '../computer/computer.js';
import { type Owner, useOwner } from './owner.js';
import { unpack } from './packed-match.js';
import { digestsOf, dropWholeReviews, ENGINE, isReviewed, keepReview, rowsOf } from './store.js';

/** A whole review takes far more room than its match, so only the newest matches keep theirs. */
const WHOLE_REVIEWS = 200;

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
    runReview(unpack(match), worker.signal, show).then(resolve, reject);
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
  const matches = (await rowsOf(owner))
    .flatMap(({ entry: { id, kept } }) => (kept ? { id, ...kept } : []))
    .sort((one, other) => other.playedAt - one.playedAt);
  const newest = new Set(matches.slice(0, WHOLE_REVIEWS).map(({ id }) => id));
  for (const { id, match } of matches) {
    if (done.has(id) || useFailedReviews.getState().includes(id)) continue;
    // Somebody else has come to the device.
    if (useOwner.getState() !== owner) return;
    await inTurn(signal, async () => {
      // Another tab may have had its turn first.
      if (await isReviewed(owner, id)) return;
      await keepReview(owner, id, match, await review(match, signal));
      await dropWholeReviews(owner, (other) => newest.has(other));
    }).catch(() => {
      signal.throwIfAborted();
      useFailedReviews.setState((ids) => [...ids, id], true);
    });
  }
}
