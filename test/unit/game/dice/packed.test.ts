import fc from 'fast-check';
import { expect, test } from 'vitest';
import {
  makeSequence,
  packSequence,
  SEQUENCE_LENGTH,
  throwAt,
  unpackSequence,
} from '../../../../src/game/dice/index.js';

const die = fc.integer({ min: 1, max: 6 });
const fullThrows = fc.array(fc.tuple(die, die), { minLength: SEQUENCE_LENGTH, maxLength: SEQUENCE_LENGTH });

test('a packed sequence gives back its text, the same throw at every place, and none beyond its ends', () => {
  const holds = (throws) => {
    const packed = packSequence(makeSequence(throws));
    expect(unpackSequence(packed)).toBe(makeSequence(throws));
    expect(throws.map((_, index) => throwAt(packed, index + 1))).toEqual(throws);
    expect([throwAt(packed, 0), throwAt(packed, SEQUENCE_LENGTH + 1)]).toEqual([undefined, undefined]);
  };
  fc.assert(fc.property(fullThrows, holds), { seed: 1, numRuns: 20 });
});
