import { modelOf } from '../../src/engine/bot/model.js';
import { ROLLS } from '../../src/engine/bot/rolls.js';
import type { Game, Turn } from './referee.js';

/**
 * By how much the roll was better for the roller than the mean of all rolls. That averages 0 however wrong the
 * engine's opinion is, so taking it from a result narrows the spread and favours neither player.
 */
export function luckOf({ situation, roll }: Turn, plies: 1 | 2, isFirst: boolean): number {
  const { evaluator, equity } = modelOf(situation.variant);
  const stakes = equity.stakesAt(situation);
  const outlook = evaluator.outlook(situation.position, plies, stakes.payoffs);
  const at = ROLLS.findIndex(({ dice }) => dice[0] === Math.max(...roll) && dice[1] === Math.min(...roll));
  const future = 'futures' in outlook ? outlook.futures[at] : undefined;
  if (!future) throw new RangeError('A game that is over has no luck.');
  // The first roll was as likely to be the other player's, so its mean is 0.
  return -stakes.opposing.onTurn(future) - (isFirst ? 0 : stakes.rolling(outlook));
}

/** The starter's luck less the other player's. */
export function luckIn({ turns }: Game, plies: 1 | 2): number {
  return turns.reduce((sum, turn, at) => sum + (at % 2 === 0 ? 1 : -1) * luckOf(turn, plies, at === 0), 0);
}
