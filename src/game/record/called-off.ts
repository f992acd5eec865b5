import { schemeOf } from '../dice/index.js';
import type { CheckedHistory } from './checked-history.js';
import type { Receipt } from './receipt.js';

/**
 * Whether somebody else ended the match with no winner after some of this player's dice had left the device.
 * A server that has seen dice that it does not like could do so, and hope for better ones next time.
 */
export function wasCalledOff(
  { events, state }: Pick<CheckedHistory, 'events' | 'state'>,
  { seat, commands = [] }: Receipt,
): boolean {
  if (state.outcome?.winner !== null || state.resigner === seat) return false;
  // Both players signed the pause, and knew what would end it.
  if (state.pause.isOn && state.outcome.reason === 'expired') return false;
  const opened = events.findLast(({ type }) => type === 'game-opened')?.seq ?? 0;
  const showsUploads = !schemeOf(state.terms.dice).locksSequences;
  return commands.some(
    ({ act, after }) =>
      after >= opened && ((showsUploads && act.type === 'uploaded') || act.type === 'revealed'),
  );
}
