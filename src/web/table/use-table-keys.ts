import { OFF } from '../../game/rules/index.js';
import { bring } from './draft.js';
import type { Hint } from './use-hint.js';
import type { LookBack } from './use-look-back.js';
import { useShortcuts } from './use-shortcuts.js';
import type { OwnTurn } from './use-turn.js';

/** A key for every button of the table. While an earlier move is on the board, none of them plays. */
export function useTableKeys(turn: OwnTurn, lookBack: LookBack, hint: Hint): void {
  const bearOff = (): void => {
    const borneOff = turn.draft && bring(turn.draft, OFF);
    if (borneOff) turn.move?.(borneOff);
  };
  const playing = {
    R: turn.roll,
    D: turn.double,
    S: turn.swap,
    O: bearOff,
    U: turn.undo,
    C: turn.confirm,
    F: turn.finish ?? turn.stopFinishing,
    H: hint.ask,
  };
  useShortcuts({
    ...(lookBack.moment ? { ESCAPE: lookBack.leave } : playing),
    B: lookBack.back,
    N: lookBack.forward,
  });
}
