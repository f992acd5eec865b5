import type { PackedGame, PackedMatch } from '../../api/progress.js';
import { rollsAndCallsOf } from './packed-match.js';

/** Two different games hardly ever begin with so many equal rolls. */
const TELLING_ACTS = 6;

const openingOf = (game: PackedGame): string[] => rollsAndCallsOf(game, TELLING_ACTS);
const courseOf = ({ games }: PackedMatch): string => games.flatMap((game) => rollsAndCallsOf(game)).join();

/** The matches that are only a part of another, such as a file that was cut short or the journal of one game. */
export function fragmentsAmong(matches: readonly PackedMatch[]): Set<PackedMatch> {
  // Comparing each with each would be too slow for thousands of matches.
  const byOpening = new Map<string, PackedMatch[]>();
  for (const match of matches)
    for (const opening of match.games.map(openingOf))
      byOpening.set(opening.join(), [...(byOpening.get(opening.join()) ?? []), match]);

  const isFragment = (match: PackedMatch): boolean => {
    const opening = match.games[0] ? openingOf(match.games[0]) : [];
    if (opening.length < TELLING_ACTS) return false;
    return (byOpening.get(opening.join()) ?? []).some((other) => {
      if (other === match) return false;
      const [part, whole] = [courseOf(match), courseOf(other)];
      return whole !== part && whole.includes(part);
    });
  };
  return new Set(matches.filter(isFragment));
}
