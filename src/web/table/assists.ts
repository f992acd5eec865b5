import { actorOf, diceWait, type MatchState, mayDouble, positionOf } from '../../match/index.js';
import type { MatchCommand } from '../../protocol/index.js';
import { legalPlays, type Seat } from '../../rules/index.js';
import type { Preferences } from '../preferences.js';

/** Whether the game waits for a decision of this seat's. */
export function isToAct(state: MatchState, seat: Seat | null): boolean {
  const { stage, table } = state;
  return stage === 'play' && table.phase !== 'draw' && !diceWait(state) && actorOf(table) === seat;
}

/** What is done for the player: passing with no legal move always, the rest if they asked for it. */
export function assistFor(
  state: MatchState,
  seat: Seat | null,
  { autoRoll, playForced }: Pick<Preferences, 'autoRoll' | 'playForced'>,
): MatchCommand | undefined {
  const { table } = state;
  if (!seat || !isToAct(state, seat) || table.resignation) return undefined;
  if (table.phase === 'roll') return autoRoll && !mayDouble(table, seat) ? { type: 'roll' } : undefined;
  if (!table.roll) return undefined;
  const [only, another] = legalPlays(table.variant, positionOf(table, seat), table.roll);
  if (!only) return { type: 'play', steps: [] };
  return playForced && !another ? { type: 'play', steps: only.steps } : undefined;
}
