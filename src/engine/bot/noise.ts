import { type Position, positionKey } from '../../game/rules/index.js';

/** A number from -1 to 1, most often near 0, that looks random but follows from the position alone. */
export function noiseOf(position: Position): number {
  let hash = 0;
  for (const checkers of positionKey(position)) {
    hash = Math.imul(hash + checkers.charCodeAt(0) + 1, 0x9e3779b1);
    hash ^= hash >>> 15;
  }
  return ((hash >>> 16) - (hash & 0xffff)) / 0xffff;
}
