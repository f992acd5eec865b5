import type { Step } from '../../game/rules/index.js';
import type { Analysis, Candidate } from '../analysis/analysis.js';
import { type MatchPosition, playKey } from '../analysis/match-position.js';

/** What a player says to a problem: a whole play, or what to do with the cube. */
export type Answer = readonly Step[] | 'no-double' | 'double' | 'take' | 'pass';

export function candidateFor(
  position: MatchPosition,
  plays: readonly Candidate[],
  play: readonly Step[],
): Candidate | undefined {
  const key = playKey(position, play);
  return plays.find(({ steps }) => playKey(position, steps) === key);
}

/** The normalised equity that an answer throws away. A play must be among those analysed. */
export function lossOfAnswer(position: MatchPosition, analysis: Analysis, answer: Answer): number {
  if ('cube' in analysis && typeof answer === 'string') {
    const { noDouble, take } = analysis.cube;
    // Other sites let a player turn a dead cube, which can gain nothing.
    if (take === null) return answer === 'double' ? 1 : 0;
    const double = Math.min(take, 1);
    if (answer === 'take' || answer === 'pass') return (answer === 'take' ? take : 1) - double;
    return Math.max(double, noDouble) - (answer === 'double' ? double : noDouble);
  }
  if ('plays' in analysis && typeof answer !== 'string') {
    const [best, made] = [analysis.plays[0], candidateFor(position, analysis.plays, answer)];
    if (best && made) return best.equity - made.equity;
  }
  throw new Error('The analysis does not hold this answer.');
}
