import { actorOf, diceWait, type MatchState, mayDouble, positionOf } from '../../game/match/index.js';
import type { MatchCommand } from '../../game/protocol/index.js';
import { legalPlays, type Seat } from '../../game/rules/index.js';
import type { Preferences } from '../preferences.js';
import { racePlay } from './race.js';

/** Whether the game waits for a decision of this seat's. */
export function isToAct(state: MatchState, seat: Seat | null): boolean {
  const { stage, table } = state;
  return stage === 'play' && table.phase !== 'draw' && !diceWait(state) && actorOf(table) === seat;
}

export interface Wishes extends Pick<Preferences, 'autoRoll' | 'playForced'> {
  /** The player has asked for the rest of a race to be played for them. */
  readonly isFinishing?: boolean;
}

/** What is done for the player: passing with no legal move always, the rest if they asked for it. */
export function assistFor(
  state: MatchState,
  seat: Seat | null,
  { autoRoll, playForced, isFinishing }: Wishes,
): MatchCommand | undefined {
  const { table } = state;
  if (!seat || !isToAct(state, seat) || table.resignation) return undefined;
  if (table.phase === 'roll') {
    return isFinishing || (autoRoll && !mayDouble(table, seat)) ? { type: 'roll' } : undefined;
  }
  if (!table.roll) return undefined;
  const plays = legalPlays(table.variant, positionOf(table, seat), table.roll);
  const isTaken = isFinishing || plays.length <= (playForced ? 1 : 0);
  return isTaken ? { type: 'play', steps: racePlay(plays)?.steps ?? [] } : undefined;
}
