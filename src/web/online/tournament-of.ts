import { parseOccasion } from '../../game/tournament/occasion.js';
import type { MatchView } from '../../sdk/view.js';

/** The id of the tournament that called this match, if one did. */
export function tournamentOf({ events: [first] }: MatchView): string | undefined {
  return first?.type === 'match-created' ? parseOccasion(first.occasion)?.tournament : undefined;
}
