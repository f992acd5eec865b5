import fc from 'fast-check';
import { expect, test } from 'vitest';
import { jsonPieces } from '../../../src/server/http/json-pieces.js';

test('the pieces of any value join up to its JSON', () => {
  const leaf = fc.oneof(fc.jsonValue({ maxDepth: 1 }), fc.date(), fc.constant(undefined));
  const record = fc.dictionary(fc.string(), fc.oneof(leaf, fc.array(leaf, { maxLength: 80, size: 'max' })));
  fc.assert(
    fc.property(record, (value) => void expect([...jsonPieces(value)].join('')).toBe(JSON.stringify(value))),
    { seed: 1, numRuns: 50 },
  );
});
