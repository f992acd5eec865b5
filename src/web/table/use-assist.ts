import { useEffect, useEffectEvent } from 'react';
import type { MatchCommand } from '../../game/protocol/index.js';
import { useReducedMotion } from '../ui/use-media.js';

/** Long enough to see the dice, or the move before, and no longer. */
const PAUSE_MS = { roll: 400, play: 1000, withoutMotion: 400 };

/** Sends what is done for the player, once they have had time to see why. */
export function useAssist(command: MatchCommand | undefined, send: (command: MatchCommand) => void): void {
  const isStill = useReducedMotion();
  const perform = useEffectEvent(send);
  useEffect(() => {
    if (!command) return undefined;
    const pause = PAUSE_MS[command.type === 'roll' ? 'roll' : isStill ? 'withoutMotion' : 'play'];
    const timer = setTimeout(() => perform(command), pause);
    return () => clearTimeout(timer);
  }, [command, isStill]);
}
