// The Performance Rating, PR: 500 times the equity lost for each decision that was not obvious.
import type { Seat } from '../../game/rules/index.js';
import type { Review } from './report.js';

/** The decisions that count, and the normalised equity that they lost. Tallies add up; ratings do not. */
export interface Tally {
  readonly decisions: number;
  readonly loss: number;
}

export interface Performance {
  readonly checker: Tally;
  readonly cube: Tally;
}

const SCALE = 500;

/** The levels of eXtreme Gammon, each with the PR at which the next begins. */
const LEVELS = [
  ['world-champion', 2.5],
  ['world-class', 5],
  ['expert', 7.5],
  ['advanced', 12.5],
  ['intermediate', 17.5],
  ['casual', 22.5],
  ['beginner', 30],
] as const;

export type PrLevel = (typeof LEVELS)[number][0] | 'distracted';

export const LEVEL_NAMES = {
  'world-champion': 'World champion',
  'world-class': 'World class',
  expert: 'Expert',
  advanced: 'Advanced',
  intermediate: 'Intermediate',
  casual: 'Casual player',
  beginner: 'Beginner',
  distracted: 'Distracted',
} as const satisfies Record<PrLevel, string>;

export function addTallies(tallies: readonly Tally[]): Tally {
  return {
    decisions: tallies.reduce((sum, { decisions }) => sum + decisions, 0),
    loss: tallies.reduce((sum, { loss }) => sum + loss, 0),
  };
}

export function performanceOf({ games }: Pick<Review, 'games'>, player: Seat): Performance {
  const tally = (kind: 'turns' | 'cubes'): Tally =>
    addTallies(
      games.flatMap((game) =>
        game[kind].flatMap(({ seat, counts, loss }) =>
          seat === player && counts ? { decisions: 1, loss } : [],
        ),
      ),
    );
  return { checker: tally('turns'), cube: tally('cubes') };
}

/** The PR of these tallies together. Null if they hold no decision. */
export function prOf(tallies: readonly Tally[]): number | null {
  const { decisions, loss } = addTallies(tallies);
  return decisions > 0 ? (SCALE * loss) / decisions : null;
}

export function levelOf(pr: number): PrLevel {
  return LEVELS.find(([, end]) => pr < end)?.[0] ?? 'distracted';
}
