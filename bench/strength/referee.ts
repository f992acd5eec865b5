import { type Random, rollDice } from '../../scripts/train/random.js';
import {
  afterTake,
  canUseCube,
  fromOtherSide,
  type Situation,
  stake,
} from '../../src/engine/bot/situation.js';
import {
  applySteps,
  hasBorneOffAll,
  playObstacle,
  rulesOf,
  startPosition,
  type Throw,
  type Variant,
} from '../../src/game/rules/index.js';
import type { Contestant } from './contestant.js';

type Pair = readonly [own: Contestant, opp: Contestant];

/** A roll, and the game as the roller saw it. */
export interface Turn {
  readonly situation: Situation;
  readonly roll: Throw;
}

/** One game as its starter saw it. */
export interface Game {
  /** What each player in turn did, in the words of a `.mat` file. */
  readonly cells: readonly string[];
  readonly turns: readonly Turn[];
  readonly points: number;
}

export async function playGame(start: Situation, [starter, other]: Pair, random: Random): Promise<Game> {
  const { variant } = start;
  const rules = rulesOf(variant);
  const cells: string[] = [];
  const turns: Turn[] = [];
  let situation = start;
  for (let turn = 0; ; turn++) {
    const [mover, waiter, sign] = turn % 2 === 0 ? [starter, other, 1] : [other, starter, -1];
    if (turn > 0 && canUseCube(situation, 'own') && (await mover.doubles(situation))) {
      const takes = await waiter.takes(fromOtherSide(situation));
      cells.push(` Doubles => ${2 * stake(situation)}`, takes ? ' Takes' : ' Drops');
      if (!takes) return { cells, turns, points: sign * stake(situation) };
      situation = { ...situation, ...afterTake(situation, 'opp') };
    }

    let roll = rollDice(random);
    while (turn === 0 && rules.opening === 'draw' && roll[0] === roll[1]) roll = rollDice(random);
    turns.push({ situation, roll });
    const steps = await mover.play(situation, roll);
    const obstacle = playObstacle(variant, situation.position, roll, steps);
    if (obstacle)
      throw new Error(`Illegal play (${obstacle}): ${JSON.stringify({ situation, roll, steps })}`);
    cells.push(`${roll.join('')}: ${steps.map((step) => step.join('/')).join(' ')}`);

    const position = applySteps(variant, situation.position, steps);
    if (hasBorneOffAll(position.own))
      return { cells, turns, points: sign * rules.winValue(position.opp) * stake(situation) };
    situation = fromOtherSide({ ...situation, position });
  }
}

function rowsOf(cells: readonly string[]): string[] {
  return Array.from({ length: Math.ceil(cells.length / 2) }, (_, row) => {
    const [left = '', right = ''] = cells.slice(2 * row);
    return `${String(row + 1).padStart(3)}) ${left.padEnd(31)} ${right}`;
  });
}

export interface Match {
  /** By the first contestant. */
  readonly isWon: boolean;
  /** With the first contestant on the left. */
  readonly mat: string;
}

/** A match of one point is a single game in which only winning counts. */
export async function playMatch(
  variant: Variant,
  length: number,
  [own, opp]: Pair,
  random: Random,
): Promise<Match> {
  const cube = length > 1 ? { value: 1, owner: null } : null;
  const lines = [` ${length} point match`];
  let away = { own: length, opp: length };
  let crawford = false;
  for (let number = 1; away.own > 0 && away.opp > 0; number++) {
    const start: Situation = { variant, position: startPosition(variant), cube, away, crawford };
    const starts = random() < 0.5;
    const game = await playGame(
      starts ? start : fromOtherSide(start),
      starts ? [own, opp] : [opp, own],
      random,
    );
    const points = starts ? game.points : -game.points;
    lines.push(
      '',
      ` Game ${number}`,
      `${` First : ${length - away.own}`.padEnd(37)}Second : ${length - away.opp}`,
    );
    lines.push(...rowsOf(starts ? game.cells : ['', ...game.cells]));
    lines.push(`${' '.repeat(points > 0 ? 6 : 38)}Wins ${Math.abs(points)} points`);

    const leastBefore = Math.min(away.own, away.opp);
    away = { own: away.own - Math.max(points, 0), opp: away.opp + Math.min(points, 0) };
    crawford = leastBefore > 1 && Math.min(away.own, away.opp) === 1;
  }
  return { isWon: away.own <= 0, mat: `${lines.join('\n')}\n` };
}
