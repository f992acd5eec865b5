import { OFF } from '../../game/rules/index.js';
import { bring } from './draft.js';
import type { Hint } from './use-hint.js';
import type { LookBack } from './use-look-back.js';
import type { Questions } from './use-question.js';
import { useShortcuts } from './use-shortcuts.js';
import type { OwnTurn } from './use-turn.js';

/** No key ever turns from something harmless to something final. While an earlier move is on the board, none plays. */
export function useTableKeys(turn: OwnTurn, questions: Questions, lookBack: LookBack, hint: Hint): void {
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
    F: turn.finish,
    Y: turn.agree,
    ESCAPE: questions.question ? questions.withdraw : turn.stopFinishing,
    H: hint.ask,
  };
  useShortcuts({
    ...(lookBack.moment ? { ESCAPE: lookBack.leave, Y: turn.agree } : playing),
    B: lookBack.back,
    N: lookBack.forward,
  });
}
