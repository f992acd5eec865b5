import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { makeThrow, seededKey, throwFromByte } from '../../../../src/game/dice/index.js';
import { commandsFor } from '../../../../src/web/explain/commands.js';

const vectors = JSON.parse(readFileSync('test/fixtures/dice-vectors.json', 'utf8')).seeded;
const run = (shell, ...commands) =>
  execFileSync(shell, ['-c', commands.join('\n')], { encoding: 'utf8' }).trim();

describe.each(['sh', 'bash'])('in %s, with the real OpenSSL @programs', (shell) => {
  test.each(vectors)('the commands give the fingerprint, key and first roll of seed $seed', (vector) => {
    const { fingerprint, key, firstRoll } = commandsFor(vector.seed, vector.text, 1);
    expect(run(shell, fingerprint).slice(0, 64)).toBe(vector.fingerprint);
    expect(run(shell, key, 'echo $KEY')).toBe(vector.key);
    const [byte] = Buffer.from(run(shell, key, firstRoll), 'hex');
    expect(makeThrow(throwFromByte(byte))).toBe(vector.rolls.slice(0, 3));
  });

  test('the loop tries again on bytes 252 to 255', () => {
    const { seed, text, rolls, retriedAt } = vectors
      .filter((vector) => vector.text !== '' && vector.retriedAt.length > 0)
      .reduce((a, b) => (a.retriedAt[0] < b.retriedAt[0] ? a : b));
    const count = retriedAt[0] + 2;
    const { key, allRolls } = commandsFor(seed, text, count);
    const expected = rolls.split(' ', count).map((dice, index) => `${index + 1}. ${dice}`);
    expect(run(shell, key, allRolls).split('\n')).toEqual(expected);
  });

  test('any text stays text', () => {
    const [{ seed }] = vectors;
    const examples = [
      "it's",
      '-n',
      '100%s \\n',
      '$(echo x) `echo y` !!',
      ' two  spaces ',
      '\u0000\t1',
      '\ud83c',
      '🎲 удача',
    ];
    fc.assert(
      fc.property(fc.string({ unit: 'binary', minLength: 1 }), (text) => {
        const expected = Buffer.from(seededKey(Buffer.from(seed, 'hex'), text)).toString('hex');
        expect(run(shell, commandsFor(seed, text, 1).key, 'echo $KEY')).toBe(expected);
      }),
      { numRuns: 14, examples: examples.map((text) => [text]) },
    );
  });
});
