// What an analysis says. All of it is for the player on turn, who in a cube decision is the doubler. Equities are
// cubeful, and normalised to a cube of 1.
import type { Step } from '../../game/rules/index.js';
import type { Outcomes } from '../bot/outcomes.js';

/** Were the game played to its end. As in other programs, wins include gammons, and gammons include backgammons. */
export interface Chances {
  readonly win: number;
  readonly winGammon: number;
  readonly winBackgammon: number;
  readonly lose: number;
  readonly loseGammon: number;
  readonly loseBackgammon: number;
}

export interface Candidate {
  /** Empty when nothing can move. */
  readonly notation: string;
  readonly equity: number;
  /** After a rollout: half the width of the equity's 95% confidence interval. */
  readonly margin?: number;
  readonly chances: Chances;
  readonly steps: readonly Step[];
}

export type CubeAction = 'no-double' | 'double-take' | 'double-pass' | 'too-good' | 'cannot-double';

export interface CubeAnalysis {
  readonly noDouble: number;
  /** Both are null when the player may not double. */
  readonly take: number | null;
  readonly pass: 1 | null;
  /** After a rollout, as in a `Candidate`. */
  readonly margins?: { readonly noDouble: number; readonly take: number | null };
  readonly action: CubeAction;
  readonly chances: Chances;
}

/** With dice to play, the best plays first. Before the roll, the cube. */
export type Analysis = { readonly plays: readonly Candidate[] } | { readonly cube: CubeAnalysis };

export function rounded(value: number, digits = 5): number {
  return Number(value.toFixed(digits)) + 0;
}

export function chancesOf(outcomes: Outcomes): Chances {
  // A rollout's correction for luck can carry a chance a little past its bounds.
  const sum = (from: number, to: number): number =>
    rounded(
      Math.min(
        Math.max(
          outcomes.slice(from, to).reduce((total, chance) => total + chance),
          0,
        ),
        1,
      ),
    );
  return {
    win: sum(3, 6),
    winGammon: sum(4, 6),
    winBackgammon: sum(5, 6),
    lose: sum(0, 3),
    loseGammon: sum(0, 2),
    loseBackgammon: sum(0, 1),
  };
}

function actionFor(noDouble: number, take: number | null): CubeAction {
  if (take === null) return 'cannot-double';
  if (take >= 1) return noDouble > 1 ? 'too-good' : 'double-pass';
  return take > noDouble ? 'double-take' : 'no-double';
}

export function cubeAnalysis(noDouble: number, take: number | null, outcomes: Outcomes): CubeAnalysis {
  const equities = { noDouble: rounded(noDouble), take: take === null ? null : rounded(take) };
  return {
    ...equities,
    pass: take === null ? null : 1,
    action: actionFor(equities.noDouble, equities.take),
    chances: chancesOf(outcomes),
  };
}
