import { OFF, positionKey } from '../../../src/game/rules/index.js';
import { POINTS } from '../../../src/web/board/geometry.js';
import { bring, originsOf, swapDice, tap, withForcedRest } from '../../../src/web/table/draft.js';

/** One tap each. A keyboard has no way to an empty point, and no need of one. */
function tapsFrom(draft, mayBring) {
  const targets = mayBring ? [OFF, ...POINTS] : [OFF];
  return [
    ...originsOf(draft).map((place) => [place, tap(draft, place)]),
    ...targets.map((place) => [place, bring(draft, place)]).filter(([, next]) => next),
  ].map(([place, next]) => [place, withForcedRest(next)]);
}

/** The fewest taps that make a play: the places in order, with 'swap' for a tap on the dice. Nothing is dragged. */
export function gesturesFor(start, result, { mayBring }) {
  const queue = [{ draft: start, gestures: [] }];
  const seen = new Set();
  for (const { draft, gestures } of queue) {
    const position = positionKey(draft.turn.position);
    if (draft.options.length === 0 && position === positionKey(result)) return gestures;
    const key = [position, draft.turn.unplayed, draft.isSwapped].join();
    if (draft.options.length === 0 || seen.has(key)) continue;
    seen.add(key);
    for (const [gesture, next] of [...tapsFrom(draft, mayBring), ['swap', swapDice(draft)]]) {
      queue.push({ draft: next, gestures: [...gestures, gesture] });
    }
  }
  throw new Error('No taps make this play.');
}
