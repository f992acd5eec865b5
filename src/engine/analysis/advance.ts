// How a game goes on from a position of the analysis board.
import { actorOf, evolveTable, type GameResult, mayDouble } from '../../game/match/index.js';
import type { Step, Throw } from '../../game/rules/index.js';
import type { Analysis } from './analysis.js';
import { POSITION_LIMITS } from './check-position.js';
import { type MatchPosition, tableAt } from './match-position.js';

export type Action =
  | { readonly type: 'thrown'; readonly dice: Throw }
  | { readonly type: 'played'; readonly steps: readonly Step[] }
  | { readonly type: 'doubled' | 'took' | 'dropped' };

export interface Advanced {
  readonly position: MatchPosition;
  /** With one, the position is only fit to be drawn. */
  readonly result: GameResult | null;
}

export function canDouble(position: MatchPosition): boolean {
  return mayDouble(tableAt(position), position.turn) && (position.cube?.value ?? 1) < POSITION_LIMITS.cube;
}

/** After a legal action of the player whose decision it is. */
export function advance(position: MatchPosition, action: Action): Advanced {
  const before = tableAt(position);
  const event = { ...action, seat: actorOf(before) } as Parameters<typeof evolveTable>[1];
  const { sides, turn, roll, phase, cube, result } = evolveTable(before, event);
  const isSingle = position.jacoby && cube?.owner === null;
  return {
    position: { ...position, sides, turn, roll, cube, isDoubled: phase === 'doubled' },
    result: result && isSingle ? { ...result, points: cube.value } : result,
  };
}

/** What the analysis recommends. `roll` is asked for only if that is to roll. */
export function bestAction(position: MatchPosition, analysis: Analysis, roll: () => Throw): Action {
  if ('plays' in analysis) return { type: 'played', steps: analysis.plays[0]?.steps ?? [] };
  const { take, action } = analysis.cube;
  if (position.isDoubled) return { type: (take ?? 0) < 1 ? 'took' : 'dropped' };
  const isDouble = action === 'double-take' || action === 'double-pass';
  return isDouble && canDouble(position) ? { type: 'doubled' } : { type: 'thrown', dice: roll() };
}
