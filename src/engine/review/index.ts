import { readMatch } from './read/read-match.js';
import type { Review } from './report.js';
import { type ReviewProgress, reviewTranscript } from './review.js';

export { REVIEW_LIMITS } from './limits.js';
export * from './performance.js';
export { gnubgIdOf, xgidOf } from './position-ids.js';
export * from './report.js';
export { ReviewError, type ReviewErrorCode } from './review-error.js';
export * from './summary.js';
export type { Transcript, Unread } from './transcript.js';
export { type ReviewProgress, readMatch, reviewTranscript };

/** Reads a match file and reviews it. Throws a `ReviewError` for a file that it cannot use. */
export function review(file: string | Uint8Array, onProgress?: (progress: ReviewProgress) => void): Review {
  return reviewTranscript(readMatch(file), onProgress);
}
