import { INPUT_LIMITS, type Limit } from '../../verify/input/limits.js';
import { phrase } from '../../verify/report/messages.js';
import { ReviewError } from './review-error.js';

const MIB = 1024 * 1024;

export const REVIEW_LIMITS = {
  /** A match record or a receipt. */
  fileBytes: INPUT_LIMITS.fileBytes,
  /** A `.mat` file, a log or journals. A 25-point match is about 50 KiB. */
  textBytes: INPUT_LIMITS.textBytes,
  /** With its analysis, a 25-point match is about 2 MiB. */
  sgfBytes: 16 * MIB,
  /** Variations within variations, in an `.sgf`. */
  nesting: 1000,
  games: 500,
  /** Plays and cube actions, in all. */
  acts: 30_000,
  length: 64,
  cube: 4096,
} as const;

export function checkCount(count: number, most: number, limit: Limit): void {
  if (count > most) throw new ReviewError('too-large', phrase(limit, { most }));
}

export function checkBytes(bytes: number, most: number, limit: Limit): void {
  checkCount(bytes / MIB, most / MIB, limit);
}
