import type { TimedMove } from '../../../api/performance.js';
import type { Step } from '../../../game/record/checked-history.js';

/** How long each play of a match took from its roll, in the order of the plays. */
export function moveTimes(steps: readonly Step[]): Pick<TimedMove, 'game' | 'ms'>[] {
  const moves: Pick<TimedMove, 'game' | 'ms'>[] = [];
  let ms = 0;
  for (const { event, before } of steps) {
    if (before?.stage !== 'play' || before.table.phase !== 'move') {
      ms = 0;
      continue;
    }
    // Neither an outage nor a pause is time that the player took.
    if (!before.pause.isOn) ms += event.at - before.at - (event.paused ?? 0);
    if (event.type === 'played') moves.push({ game: before.game, ms });
  }
  return moves;
}
