import { useEffect, useEffectEvent } from 'react';
import type { MatchState } from '../../match/index.js';
import type { MatchCommand } from '../../protocol/index.js';
import type { Seat } from '../../rules/index.js';
import { usePreferences } from '../preferences.js';
import { useReducedMotion } from '../ui/use-media.js';
import { assistFor } from './assists.js';

/** Long enough to see the dice, or the move before, and no longer. */
const PAUSE_MS = { roll: 450, play: 1100, withoutMotion: 400 };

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
