import { type BySeat, bySeat } from '../../game/rules/index.js';
import { useText } from '../i18n.js';
import { reviewText } from '../review/text.js';

/** A position has no players, only colours. */
export function useSeatNames(): BySeat<string> {
  return bySeat(useText(reviewText));
}
