import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { makeMatchLog } from '../../../../src/formats/match-log.js';
import { parseMatchLogs } from '../../../../src/formats/match-log-parser.js';
import { tokenize } from '../../../../src/formats/tokenize.js';
import {
  chainEndOf,
  fileKeyOf,
  gameSecretOf,
  linksOf,
  makeSequence,
  schemeOf,
  sequenceFault,
  sequenceOf,
  sha256Hex,
  startPlaces,
  throwsOf,
} from '../../../../src/game/dice/index.js';
import {
  advance,
  diceWait,
  judge,
  KEY_WAIT_MS,
  nextDeadline,
  seatOnClock,
} from '../../../../src/game/match/index.js';
import { bySeat, opponentOf, SEATS, VARIANTS } from '../../../../src/game/rules/index.js';
import { improbability } from '../../../../src/game/stats/improbability.js';
import { afterTurns, resignGame, tiesInFirstGame } from '../../../support/match-files.js';
import { randomStrategy, Simulation, TIMING } from '../../../support/simulation.js';

const sealed = schemeOf('sealed');
const vectors = JSON.parse(readFileSync('test/fixtures/sealed-vectors.json', 'utf8'));
const ALL_OFFSETS = [1, 2, 3, 4, 5, 6].flatMap((white) =>
  [1, 2, 3, 4, 5, 6].map((black) => ({ white, black })),
);

const typesAfter = ({ events }, type) =>
  events.slice(events.findLastIndex((event) => event.type === type) + 1).map((event) => event.type);
const throwsIn = ({ events }) =>
  events.flatMap((event) =>
    event.type === 'drawn' ? event.throws : event.type === 'thrown' ? [event.dice] : [],
  );

async function atRoll(options) {
  const match = new Simulation({ dice: 'sealed', ...options });
  await match.playUntil(
    (state) => afterTurns(3)(state) && state.table.phase === 'roll',
    randomStrategy(1, { doubles: 0 }),
  );
  return { match, roller: match.state.table.turn, other: opponentOf(match.state.table.turn) };
}

describe.each(vectors)('the chain of $seat in game $game of $match', (vector) => {
  const { match: id, game, seat, sequence, end, commitment, start, openings } = vector;

  test('has the published commitment and links', () => {
    const links = linksOf({ id, game, seat }, { throws: sequence, next: end });
    expect(links[0]).toBe(commitment);
    expect(links.slice(start, start + openings.length)).toEqual(openings.map(({ next }) => next));
  });

  test('takes the published openings in turn, and in no other match, game or seat', () => {
    const offsets = ALL_OFFSETS.find((pair) => startPlaces(pair)[seat] === start);
    const other = opponentOf(seat);
    let state = sealed.evolve(sealed.start, { type: 'committed', seat, commitment });
    state = sealed.evolve(state, { type: 'offsets-frozen', offsets });
    for (const [index, opening] of openings.entries()) {
      const event = { type: 'revealed', seat, ...opening };
      const ahead = makeSequence(Array(startPlaces(offsets)[other] + index).fill([1, 1]));
      const due = { ...state, opened: { ...state.opened, [other]: ahead } };
      expect(sealed.refusal(due, event, { id, game })).toBeUndefined();
      expect(sealed.refusal(due, event, { id: `${id}x`, game })?.code).toBe('commitment-mismatch');
      expect(sealed.refusal(due, event, { id, game: game + 1 })?.code).toBe('commitment-mismatch');
      state = sealed.evolve(state, event);
    }
    expect(sequence.startsWith(state.opened[seat])).toBe(true);
    expect(linksOf({ id, game, seat: other }, openings[0])[0]).not.toBe(commitment);
  });
});

describe('what follows from a seat key', () => {
  const origin = { address: { id: 'a', match: 1, game: 1 }, seat: 'white', seatKey: sha256Hex('key') };

  test('differs with the key, the match, the game, the seat and the salt', () => {
    const [owner, salt] = [{ id: 'a', game: 1, seat: 'white' }, sha256Hex('salt')];
    const secrets = [
      gameSecretOf(origin.seatKey, owner, salt),
      gameSecretOf(sha256Hex('another'), owner, salt),
      gameSecretOf(origin.seatKey, owner, sha256Hex('another')),
      ...[{ id: 'b' }, { game: 2 }, { seat: 'black' }].map((change) =>
        gameSecretOf(origin.seatKey, { ...owner, ...change }, salt),
      ),
    ];
    for (const part of [sequenceOf, chainEndOf, fileKeyOf]) expect(new Set(secrets.map(part)).size).toBe(6);
    for (const sequence of secrets.map(sequenceOf)) {
      expect(sequenceFault(sequence)).toBeUndefined();
      expect(improbability(sequence).pValue).toBeGreaterThan(0.001);
    }
  });

  test('is new for a game that is opened a second time, and the same once it is committed', () => {
    const [first, second] = [1, 2].map(() => sealed.player.newDice(origin, sealed.start));
    expect(second.sequence).not.toBe(first.sequence);
    const commitment = sealed.player.commitment(origin.address, 'white', first);
    const state = sealed.evolve(sealed.start, {
      type: 'committed',
      seat: 'white',
      commitment,
      salt: first.salt,
    });
    expect(sealed.player.newDice(origin, state)).toEqual(first);
  });
});

test('the throws are those of mixed dice, and none is opened before its turn', async () => {
  const games = fc.record({
    seed: fc.nat(),
    variant: fc.constantFrom(...VARIANTS),
    offsets: fc.constantFrom(...ALL_OFFSETS),
  });
  const property = fc.asyncProperty(games, async ({ offsets, ...terms }) => {
    const [locked, plain] = await Promise.all(
      ['sealed', 'mixed'].map(async (dice) => {
        const match = await new Simulation({ dice, length: 1, ...terms }).start(offsets);
        return match.playUntil((state) => afterTurns(12)(state) && state.table.phase === 'roll');
      }),
    );
    expect(throwsIn(locked)).toEqual(throwsIn(plain));
    expect(bySeat((seat) => throwsOf(locked.state.dice.opened[seat]).length + 1)).toEqual(
      plain.state.dice.places,
    );
  });
  await fc.assert(property, { numRuns: 20, seed: 1 });
});

describe('the draw', () => {
  test('is opened during the countdown, ties and all, and shown when the game starts', async () => {
    const begin = (text) => `${text} ${makeSequence(Array(996).fill([1, 1]))}`;
    const sequences = () => ({ white: begin('1:2 1:3 4:4 2:2'), black: begin('5:5 5:5 5:5 5:5') });
    const match = await new Simulation({ dice: 'sealed', sequences }).start({ white: 1, black: 1 });
    const openers = match.events.filter(({ type }) => type === 'revealed').map(({ seat }) => seat[0]);
    expect(openers.join('')).toBe('wbbwwbbw');
    expect(typesAfter(match, 'revealed')).toEqual(['game-started', 'drawn', 'drawn']);
    expect(match.state.at - match.events.find(({ type }) => type === 'offsets-frozen').at).toBe(
      TIMING.startMs,
    );
    expect(match.state.table.roll).toEqual([4, 2]);
  });

  test('takes no opening before the freeze, and then runs the clock of the one who owes it', async () => {
    const match = await new Simulation({ dice: 'sealed' }).join();
    while (!match.state.dice.places) {
      const early = await match.send('white', { type: 'reveal', ...match.reveal('white') });
      expect(early.code).toBe('not-now');
      await match.serveDice();
    }
    await match.serveDice();
    await match.wait(TIMING.startMs);
    expect(seatOnClock(match.state)).toBe('black');
    await match.wait(nextDeadline(match.state) - match.now);
    expect(match.state.outcome).toEqual({ winner: 'white', reason: 'timeout' });
  });

  test('that outlasts the sequences annuls the game', async () => {
    const match = await new Simulation({ dice: 'sealed', sequences: tiesInFirstGame }).start();
    expect(match.state.game).toBe(2);
    expect(match.events.filter(({ type }) => type === 'game-annulled')).toHaveLength(1);
  });
});

describe('a roll', () => {
  test('is opened by the roller first, who can then no longer double', async () => {
    const { match, roller, other } = await atRoll();
    expect((await match.send(other, { type: 'reveal', ...match.reveal(other) })).code).toBe('not-now');
    expect((await match.send(roller, { type: 'roll' })).code).toBe('not-now');
    await match.must(roller, { type: 'roll', ...match.reveal(roller) });
    expect(diceWait(match.state)).toEqual({ for: 'share', from: [other] });
    for (const [seat, command] of [
      [roller, { type: 'double' }],
      [roller, { type: 'roll', ...match.reveal(roller) }],
      [other, { type: 'offer-resignation', value: 1 }],
    ])
      expect((await match.send(seat, command)).code).toBe('not-now');
    await match.must(other, { type: 'reveal', ...match.reveal(other) });
    expect(typesAfter(match, 'played')).toEqual(['revealed', 'revealed', 'thrown']);
  });

  test('takes only the throw that was committed, and a spectator sees a false one at once', async () => {
    const { match, roller, other } = await atRoll();
    const { throws, next } = match.reveal(roller);
    const another = throws === '6:6' ? '5:5' : '6:6';
    for (const opening of [
      { throws: another, next },
      { throws, next: sha256Hex('') },
      { throws: `${throws} 1:1`, next },
      { share: next, next },
    ])
      expect((await match.send(roller, { type: 'roll', ...opening })).code).toBe('commitment-mismatch');

    await match.must(roller, { type: 'roll', throws, next });
    const before = match.state;
    await match.must(other, { type: 'reveal', ...match.reveal(other) });
    const [opened, thrown] = match.events.slice(-2);
    const state = advance(before, opened);
    expect(judge(state, thrown, {})).toBeUndefined();
    expect(judge(state, { ...thrown, dice: [(thrown.dice[0] % 6) + 1, thrown.dice[1]] }, {})?.about).toBe(
      'dice',
    );
  });
});

describe('the keys', () => {
  const key = { type: 'give-key', game: 1, fileKey: 'a'.repeat(32) };

  test('are taken once, after their game, and do not hold up the next', async () => {
    const { match } = await atRoll();
    expect((await match.send('white', key)).code).toBe('not-now');
    match.withholds = () => true;
    await resignGame(match, 'white');
    await match.playUntil(afterTurns(2));
    expect((await match.send('white', { ...key, game: 2 })).code).toBe('not-now');
    await match.must('white', key);
    expect((await match.send('white', key)).code).toBe('not-now');
  });

  test.for([
    ['a resignation', (match) => match.must('black', { type: 'resign-match' })],
    ['an abort', (match) => match.act({ type: 'match-aborted', reason: 'a test' })],
    ['a timeout', (match) => match.wait(nextDeadline(match.state) - match.now)],
    ['the last point', (match) => resignGame(match, 'white', 3)],
    ['the end of its life', (match) => match.wait(TIMING.lifetimeMs), { clock: null }],
  ])('are awaited after %s, for 3 s at most', async ([, end, terms]) => {
    for (const givers of [SEATS, ['white']]) {
      const { match } = await atRoll(terms);
      await end(match);
      const { type, winner, reason, at } = match.events.at(-1);
      expect(type).toBe('match-decided');
      expect((await match.send('white', { type: 'resign-match' })).code).toBe('match-over');
      for (const seat of givers) await match.giveKey({ game: 1, seat });
      await match.wait(KEY_WAIT_MS - 1);
      await match.wait(1);
      const waited = givers === SEATS ? 0 : 3000;
      expect(match.events.at(-1)).toMatchObject({ type: 'match-ended', winner, reason, at: at + waited });
    }
  });

  test('are not awaited by a match that ends before its first archive', async () => {
    const match = await new Simulation({ dice: 'sealed' }).join();
    await match.must('white', { type: 'resign-match' });
    expect(typesAfter(match, 'match-resigned')).toEqual(['match-ended']);
  });

  test('stand under their game in the log, or else the openings do, and are read back from a wrapped copy', async () => {
    const match = new Simulation({ dice: 'sealed', length: 2 });
    match.withholds = ({ game, seat }) => game === 2 && seat === 'white';
    for (const _game of [1, 2]) await resignGame(await match.playUntil(afterTurns(2)), 'white');
    const log = makeMatchLog((await match.playOut()).events);
    const [first, second] = [1, 2].map((game) =>
      bySeat((seat) => fileKeyOf(match.secretsOf(game).live[seat])),
    );
    expect(log).toContain(`black(2)"]\nkey white ${first.white}\nkey black ${first.black}\nwho starts`);
    for (const copy of [log, log.toUpperCase(), log.replace(/(key \w+ \w{10})/g, '$1\r\n> ')]) {
      const [{ games }] = parseMatchLogs(tokenize(copy));
      expect(games.map(({ entries }) => entries.slice(0, 2))).toMatchObject([
        SEATS.map((seat) => ({ type: 'key', seat, key: first[seat] })),
        [
          { type: 'opened', seat: 'white', throws: match.state.dice.opened.white },
          { type: 'key', seat: 'black', key: second.black },
        ],
      ]);
    }
  });
});
