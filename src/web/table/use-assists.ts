import { useEffect, useEffectEvent } from 'react';
import { actorOf, diceWait, type MatchState, mayDouble, positionOf } from '../../match/index.js';
import type { MatchCommand } from '../../protocol/index.js';
import { legalPlays, type Seat } from '../../rules/index.js';
import { type Preferences, usePreferences } from '../preferences.js';
import { useReducedMotion } from '../ui/use-media.js';

/** Long enough to see the dice, or the move before, and no longer. */
const PAUSE_MS = { roll: 450, play: 1100, withoutMotion: 400 };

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

export function useAssists(state: MatchState, seat: Seat | null, act: (command: MatchCommand) => void): void {
  const { autoRoll, playForced } = usePreferences();
  const isStill = useReducedMotion();
  const perform = useEffectEvent(act);
  useEffect(() => {
    const command = assistFor(state, seat, { autoRoll, playForced });
    if (!command) return undefined;
    const pause = PAUSE_MS[isStill ? 'withoutMotion' : command.type === 'roll' ? 'roll' : 'play'];
    const timer = setTimeout(() => perform(command), pause);
    return () => clearTimeout(timer);
  }, [state, seat, autoRoll, playForced, isStill]);
}
