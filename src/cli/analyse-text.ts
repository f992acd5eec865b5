import type { Analysis, Candidate, Chances, CubeAction, CubeAnalysis } from '../engine/analysis/analysis.js';
import type { MatchPosition } from '../engine/analysis/match-position.js';
import type { Rollout } from '../engine/analysis/rollout.js';
import { makeId } from '../engine/analysis/xgid.js';
import { opponentOf, pipCount } from '../game/rules/index.js';
import { table } from './terminal.js';

const NAMES = { white: 'White', black: 'Black' };
const ACTIONS: Readonly<Record<CubeAction, string>> = {
  'no-double': 'No double, take.',
  'double-take': 'Double, take.',
  'double-pass': 'Double, pass.',
  'too-good': 'Too good to double, pass.',
  'cannot-double': 'The player on roll may not double.',
};
const CHANCES_HEADINGS = ['Wins (gammons, backgammons)', 'Losses'];

function signed(equity: number, margin?: number | null): string {
  const error = typeof margin === 'number' ? ` ±${margin.toFixed(3)}` : '';
  return `${equity < 0 ? '' : '+'}${equity.toFixed(3)}${error}`;
}

function chancesCells({
  win,
  winGammon,
  winBackgammon,
  lose,
  loseGammon,
  loseBackgammon,
}: Chances): string[] {
  return [
    [win, winGammon, winBackgammon],
    [lose, loseGammon, loseBackgammon],
  ].map((chances) => {
    const [all, ...gammons] = chances.map((chance) => `${(100 * chance).toFixed(1)}%`);
    return `${all} (${gammons.join(', ')})`;
  });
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

function playLines(plays: readonly Candidate[]): string[] {
  const best = plays[0]?.equity ?? 0;
  const rows = plays.map(({ notation, equity, margin, chances }, rank) => [
    `${rank + 1}.`,
    notation || 'no move',
    signed(equity, margin),
    rank > 0 ? (best - equity).toFixed(3) : '',
    ...chancesCells(chances),
  ]);
  return table([['', 'Play', 'Equity', 'Loses', ...CHANCES_HEADINGS], ...rows]);
}

function cubeLines({ noDouble, take, margins, action, chances }: CubeAnalysis): string[] {
  const rows = [['No double', signed(noDouble, margins?.noDouble)]];
  if (take !== null) rows.push(['Double, take', signed(take, margins?.take)], ['Double, pass', signed(1)]);
  return [...table(rows), '', ...table([CHANCES_HEADINGS, chancesCells(chances)]), '', ACTIONS[action]];
}

export function makeAnalysisText(position: MatchPosition, result: Analysis | Rollout): string {
  const method =
    'rollout' in result
      ? `Rolled out ${result.rollout.trials} times with seed ${result.rollout.seed}. ± is the 95% confidence interval.`
      : 'Searched two rolls ahead.';
  const figures = 'plays' in result ? playLines(result.plays) : cubeLines(result.cube);
  return [...describe(position), '', ...figures, '', method].join('\n');
}
