import { bytesToHex, hexToBytes } from '@noble/hashes/utils.js';
import { expect, test } from 'vitest';
import {
  afterThrows,
  commitmentTo,
  liveThrow,
  makeThrow,
  mixThrows,
  nextThrows,
  randomSequence,
  schemeOf,
  seededKey,
  seededRoll,
  sequenceFault,
  sha256Hex,
  startPlaces,
  throwFromByte,
  throwsOf,
} from '../../../../src/game/dice/index.js';
import { evolveTable, newTable, startScore } from '../../../../src/game/match/index.js';
import { opponentOf, SEATS } from '../../../../src/game/rules/index.js';
import vectors from '../../../fixtures/dice-vectors.json' with { type: 'json' };

test('the start formula gives the worked example 8 and 6', () => {
  expect(startPlaces({ white: 4, black: 2 })).toEqual({ white: 8, black: 6 });
});

test.each(vectors.sequences)('$scheme, opening by $opening, offsets $offsets', (vector) => {
  const scheme = schemeOf(vector.scheme);
  let dice = scheme.evolve(scheme.start, { type: 'offsets-frozen', offsets: vector.offsets });
  const take = (rollers) => {
    const throws = nextThrows(dice, rollers, { sequences: vector });
    dice = afterThrows(dice, rollers);
    return throws;
  };
  let table = newTable(vector.opening === 'draw' ? 'backgammon' : 'long-nardy', false, startScore(1));
  const draw = [];
  while (table.phase === 'draw') {
    const throws = take(SEATS);
    draw.push(throws.map(makeThrow));
    table = evolveTable(table, { type: 'drawn', throws });
  }
  const rolls = vector.rolls.map((_, index) => {
    const seat = index % 2 === 0 ? table.turn : opponentOf(table.turn);
    return [seat, makeThrow((index === 0 && table.roll) || take([seat])[0])];
  });
  expect({ draw, rolls }).toEqual({ draw: vector.draw, rolls: vector.rolls });
});

test.each(vectors.seeded)('seeded, text "$text", retries at $retriedAt', ({ seed, text, ...vector }) => {
  const key = seededKey(hexToBytes(seed), text);
  const rolls = vector.rolls.split(' ').map((_, index) => makeThrow(seededRoll(key, index + 1)));
  expect(sha256Hex(hexToBytes(seed))).toBe(vector.fingerprint);
  expect(bytesToHex(key)).toBe(vector.key);
  expect(rolls.join(' ')).toBe(vector.rolls);
});

test.each(vectors.live)('live throw $n', (vector) => {
  expect(makeThrow(liveThrow(vector, vector.n))).toBe(vector.throw);
});

test.each(vectors.commitments)('commitment $n of $seat', (vector) => {
  expect(commitmentTo(vector, vector.seat, vector.n, vector.payload)).toBe(vector.hash);
});

const tally = (throws) =>
  Object.values(
    throws.reduce((counts, dice) => {
      counts[makeThrow(dice)] = (counts[makeThrow(dice)] ?? 0) + 1;
      return counts;
    }, {}),
  );
const everyByte = Array.from({ length: 256 }, (_, byte) => throwFromByte(byte)).filter(Boolean);

test('every throw comes from exactly seven byte values', () => {
  expect(tally(everyByte)).toEqual(Array(36).fill(7));
});

test('mixing with any fixed throw, 6:6 included, leaves uniform throws uniform', () => {
  for (const loaded of everyByte.slice(0, 36)) {
    expect(tally(everyByte.map((fair) => mixThrows(loaded, fair)))).toEqual(Array(36).fill(7));
    expect(tally(everyByte.map((fair) => mixThrows(fair, loaded)))).toEqual(Array(36).fill(7));
  }
});

test('a million generated dice show no bias @soak', () => {
  const counts = tally(Array.from({ length: 500 }, () => throwsOf(randomSequence())).flat());
  const expected = 500_000 / 36;
  const chiSquare = counts.reduce((sum, count) => sum + (count - expected) ** 2 / expected, 0);
  // A fair source passes 120 once in 30 billion runs; `byte % 36` would score about 1,000.
  expect(counts).toHaveLength(36);
  expect(chiSquare).toBeLessThan(120);
});

test.each([
  [randomSequence(), undefined],
  [randomSequence().slice(4), 'it has 999 throws, not 1000'],
  [`${randomSequence()} 1:1`, 'it has 1001 throws, not 1000'],
  [`1:1 7:2${randomSequence().slice(7)}`, 'throw 2 is "7:2", not two dice from 1 to 6 such as "5:4"'],
])('the form of sequence %# is judged', (text, fault) => {
  expect(sequenceFault(text)).toBe(fault);
});

test.each([
  ['classic', 'white', true],
  ['classic', 'black', false],
  ['mixed', 'white', false],
])('%s: with only white left a throw, whether %s can roll is %s', (name, roller, expected) => {
  const scheme = schemeOf(name);
  expect(scheme.hasThrowLeft({ ...scheme.start, places: { white: 1000, black: 1001 } }, roller)).toBe(
    expected,
  );
});
