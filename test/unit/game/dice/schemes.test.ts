import { describe, expect, test } from 'vitest';
import { hex32Schema, offsetsSchema } from '../../../../src/game/dice/events.js';
import {
  commitmentTo,
  hasThrowsLeft,
  nextThrows,
  parseThrow,
  randomSequence,
  SEQUENCE_LENGTH,
  schemeOf,
  seededRoll,
  sequenceFault,
  shareOf,
  throwAt,
  usualScheme,
} from '../../../../src/game/dice/index.js';
import { bySeat, SEATS } from '../../../../src/game/rules/index.js';
import { seededSequence } from '../../../support/simulation.js';

const ADDRESS = { match: 17, game: 1 };
const sequences = bySeat((seat) => seededSequence(seat));
const offsets = { white: 1, black: 1 };

const stateOf = (name, ...events) => events.reduce(schemeOf(name).evolve, schemeOf(name).start);
const refusalOf = (state, event) =>
  schemeOf(state.scheme).refusal(state, event, { ...ADDRESS, roller: 'white' })?.code;

test.each([
  ['classic', 'hasSequences isLoadable isOnline'],
  ['mixed', 'hasSequences isOnline'],
  ['live', 'isOnline throwsByShares'],
  ['seeded', ''],
])('of %s dice it is true that: %s', (name, traits) => {
  const scheme = schemeOf(name);
  expect(
    Object.keys(scheme)
      .filter((trait) => scheme[trait] === true)
      .sort()
      .join(' '),
  ).toBe(traits);
});

test('a hash is 64 lower-case hex digits, and an offset is from 1 to 6', () => {
  const hash = 'a'.repeat(64);
  const passing = (schema, values) => values.filter((value) => schema.safeParse(value).success);
  expect(passing(hex32Schema, [hash, `${hash}g`, `g${hash}`, hash.toUpperCase()])).toEqual([hash]);
  expect(
    passing(
      offsetsSchema,
      [0, 1, 6, 7].map((black) => ({ white: 1, black })),
    ),
  ).toEqual([1, 6].map((black) => ({ white: 1, black })));
});

describe.each(['classic', 'mixed'])('%s dice', (name) => {
  const commits = SEATS.map((seat) => ({
    type: 'committed',
    seat,
    commitment: commitmentTo(ADDRESS, seat, 0, sequences[seat]),
  }));
  const frozen = stateOf(name, { type: 'offsets-frozen', offsets });

  test('hold each sequence that is at hand to the commitment of its seat', () => {
    const mismatchOf = (secrets) =>
      schemeOf(name).secretMismatch(stateOf(name, ...commits), secrets, ADDRESS);
    for (const honest of [{}, { sequences: { black: sequences.black } }, { sequences }])
      expect(mismatchOf(honest)).toBeUndefined();
    expect(mismatchOf({ sequences: { ...sequences, black: sequences.white } })).toMatchObject({
      code: 'commitment-mismatch',
      expected: commits[1].commitment,
    });
  });

  test('keep a Ready when the same offset is picked again, and clear it for another', () => {
    const readyAfter = (offset) =>
      stateOf(
        name,
        { type: 'ready', seat: 'white', offsets },
        { type: 'offset-picked', seat: 'black', offset },
      ).ready.white;
    expect([readyAfter(1), readyAfter(2)]).toEqual([true, false]);
  });

  test('give no throw before the freeze, and take no share after it', () => {
    expect(hasThrowsLeft(stateOf(name), ['white'])).toBe(false);
    expect(nextThrows(stateOf(name), ['white'], { sequences })).toEqual([undefined]);
    expect(refusalOf(frozen, { type: 'revealed', seat: 'white' })).toBe('not-now');
  });

  test('give the last throw of a sequence, and none after it', () => {
    const atLast = { ...frozen, places: bySeat(() => SEQUENCE_LENGTH) };
    expect([hasThrowsLeft(atLast, ['white']), hasThrowsLeft(atLast, ['white', 'white'])]).toEqual([
      true,
      false,
    ]);
  });
});

describe('live dice', () => {
  const { player } = schemeOf('live');
  const own = { secret: 'a'.repeat(64) };
  const committed = stateOf(
    'live',
    ...SEATS.map((seat) => ({ type: 'committed', seat, commitment: player.commitment(ADDRESS, seat, own) })),
  );

  test('reveal each share with the commitment to the next, and nothing without the secret', () => {
    expect(player.reveal({ ...committed, n: 5 }, ADDRESS, 'black', own)).toEqual({
      share: shareOf(own.secret, 5),
      next: commitmentTo(ADDRESS, 'black', 6, shareOf(own.secret, 6)),
    });
    expect(player.reveal(committed, ADDRESS, 'black', {})).toBeUndefined();
  });

  test('take a share only as a reveal', () => {
    const reveal = { seat: 'white', ...player.reveal(committed, ADDRESS, 'white', own) };
    expect(['revealed', 'uploaded'].map((type) => refusalOf(committed, { ...reveal, type }))).toEqual([
      undefined,
      'not-now',
    ]);
  });
});

test('seeded dice take only a text and the call of the draw, and are known by their seed', () => {
  const types = ['text-set', 'draw-called', 'seed-committed', 'committed'];
  expect(types.map((type) => refusalOf(stateOf('seeded'), { type }))).toEqual([
    undefined,
    undefined,
    'not-now',
    'not-now',
  ]);
  expect([{}, { seed: new Uint8Array(32) }].map(schemeOf('seeded').knowsThrows)).toEqual([false, true]);
});

test('seeded dice with no text come from the seed alone', () => {
  const seed = new Uint8Array(32).fill(7);
  const rollers = ['white', 'black', 'white', 'black'];
  expect(nextThrows(stateOf('seeded'), rollers, { seed })).toEqual(
    [1, 2, 3, 4].map((n) => seededRoll(seed, n)),
  );
});

test.each(['classic', 'mixed', 'live'])('a player makes %s dice that can be committed to', (name) => {
  const { newDice, commitment } = schemeOf(name).player;
  const [first, second] = [1, 2].map(() => commitment(ADDRESS, 'white', newDice(randomSequence)));
  expect(first).not.toBe(second);
});

test.each([
  [['classic', 'mixed', 'live', 'sealed'], 'sealed'],
  [['classic', 'mixed', 'live'], 'mixed'],
  [['classic', 'live'], 'live'],
  [['classic'], 'classic'],
])('of %j, a match that names none gets %s', (offered, usual) => {
  expect(usualScheme(offered)).toBe(usual);
});

test('a random sequence begins with the throws that it is given', () => {
  const sequence = randomSequence(Array.from({ length: 20 }, () => [6, 5]));
  expect(sequence.startsWith('6:5 '.repeat(20))).toBe(true);
  expect(throwAt(sequence, SEQUENCE_LENGTH)).toBeDefined();
});

test.each(['5:44', '55:4', '0:4', '5:7', ''])('"%s" is no throw, even at the start of a sequence', (text) => {
  expect(parseThrow(text)).toBeUndefined();
  expect(sequenceFault(text + sequences.white.slice(3))).toMatch(`throw 1 is "${text}"`);
});
