import { throwFromByte } from '../../game/dice/throw.js';
import type { Throw } from '../../game/rules/index.js';

export function randomThrow(): Throw {
  const [byte = 0] = crypto.getRandomValues(new Uint8Array(1));
  return throwFromByte(byte) ?? randomThrow();
}
