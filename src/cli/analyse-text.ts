import type { Analysis, Candidate, Chances, CubeAction, CubeAnalysis } from '../engine/analysis/analysis.js';
import type { MatchPosition } from '../engine/analysis/match-position.js';
import type { Rollout } from '../engine/analysis/rollout.js';
import { makeId } from '../engine/analysis/xgid.js';
import { opponentOf, pipCount, type Variant } from '../game/rules/index.js';
import { table } from './terminal.js';

const NAMES = { white: 'White', black: 'Black' };
const ACTIONS: Readonly<Record<CubeAction, string>> = {
  'no-double': 'No double, take.',
  'double-take': 'Double, take.',
  'double-pass': 'Double, pass.',
  'too-good': 'Too good to double, pass.',
  'cannot-double': 'The player on roll may not double.',
};
const GREATER_WINS = { backgammon: ['gammons', 'backgammons'], 'long-nardy': ['mars'] };

function signed(equity: number, margin?: number | null): string {
  const error = typeof margin === 'number' ? ` ±${margin.toFixed(3)}` : '';
  return `${equity < 0 ? '' : '+'}${equity.toFixed(3)}${error}`;
}

function chancesCells(chances: Chances, variant: Variant): string[] {
  return [
    [chances.win, chances.winGammon, chances.winBackgammon],
    [chances.lose, chances.loseGammon, chances.loseBackgammon],
  ].map((side) => {
    const [all, ...greater] = side.map((chance) => `${(100 * chance).toFixed(1)}%`);
    return `${all} (${greater.slice(0, GREATER_WINS[variant].length).join(', ')})`;
  });
}

function chancesHeadings(variant: Variant): string[] {
  return [`Wins (${GREATER_WINS[variant].join(', ')})`, 'Losses'];
}

function describe(position: MatchPosition): string[] {
  const { sides, turn, roll, isDoubled, cube, length, score, crawford, jacoby } = position;
  const terms = length > 0 ? `Match to ${length}, White ${score.white}, Black ${score.black}` : 'Money game';
  const rule = crawford ? ', Crawford game' : jacoby ? ', Jacoby rule' : '';
  const owner = cube?.owner ? `owned by ${NAMES[cube.owner]}` : 'in the middle';
  const task = roll ? `to play ${roll.join('-')}` : isDoubled ? 'has doubled' : 'on roll';
  return [
    makeId(position),
    `${terms}${rule}. ${cube ? `Cube ${cube.value}, ${owner}` : 'No cube'}.`,
    `${NAMES[turn]} ${task}, with ${pipCount(sides[turn])} pips against ${pipCount(sides[opponentOf(turn)])}.`,
  ];
}

function playLines(plays: readonly Candidate[], variant: Variant): string[] {
  const best = plays[0]?.equity ?? 0;
  const rows = plays.map(({ notation, equity, margin, chances }, rank) => [
    `${rank + 1}.`,
    notation || 'no move',
    signed(equity, margin),
    rank > 0 ? (best - equity).toFixed(3) : '',
    ...chancesCells(chances, variant),
  ]);
  return table([['', 'Play', 'Equity', 'Loses', ...chancesHeadings(variant)], ...rows]);
}

function cubeLines({ noDouble, take, margins, action, chances }: CubeAnalysis, variant: Variant): string[] {
  const rows = [['No double', signed(noDouble, margins?.noDouble)]];
  if (take !== null) rows.push(['Double, take', signed(take, margins?.take)], ['Double, pass', signed(1)]);
  return [
    ...table(rows),
    '',
    ...table([chancesHeadings(variant), chancesCells(chances, variant)]),
    '',
    ACTIONS[action],
  ];
}

export function makeAnalysisText(position: MatchPosition, result: Analysis | Rollout): string {
  const { variant } = position;
  const method =
    'rollout' in result
      ? `Rolled out ${result.rollout.trials} times with seed ${result.rollout.seed}. ± is the 95% confidence interval.`
      : 'Searched two rolls ahead.';
  const figures = 'plays' in result ? playLines(result.plays, variant) : cubeLines(result.cube, variant);
  return [...describe(position), '', ...figures, '', method].join('\n');
}
