import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { makeThrow, sha256Hex } from '../../../src/game/dice/index.js';
import { VARIANTS } from '../../../src/game/rules/index.js';
import {
  callDraw,
  goOn,
  journalOf,
  revealOf,
  rollsOf,
  sendCommand,
  startMatch,
} from '../../../src/offline/index.js';
import { verify } from '../../../src/verify/index.js';
import { randomStrategy } from '../../support/simulation.js';
import { deviceOf, gamesOf, play, SETTINGS, stepsOf } from './play.js';

const vectors = JSON.parse(readFileSync('test/fixtures/dice-vectors.json', 'utf8')).seeded;
const verifyText = (text) => verify({ files: [{ name: 'journal.txt', bytes: Buffer.from(text) }] });
const firstReveal = (match) => revealOf(match, gamesOf(match)[0]);

describe('before the draw', () => {
  test('the fingerprint is out, and nothing is thrown until the player calls', async () => {
    const { state, events, seeds } = await startMatch(SETTINGS);
    expect(state.dice.fingerprint).toBe(sha256Hex(seeds[0]));
    expect(events.at(-1).type).toBe('seed-committed');
  });

  test('two matches get different seeds', async () => {
    expect((await startMatch(SETTINGS)).seeds).not.toEqual((await startMatch(SETTINGS)).seeds);
  });

  test.each([
    ['a roll', 'not-now', (match) => sendCommand(match, 'white', { type: 'roll' })],
    ['a text of 201 characters', 'malformed', (match) => callDraw(match, 'x'.repeat(201))],
    ['a text after the draw', 'not-now', async (match) => callDraw(await callDraw(match, ''), 'late')],
  ])('%s is refused', async (_, code, attempt) => {
    await expect(attempt(await startMatch(SETTINGS))).rejects.toMatchObject({ code });
  });
});

test.each(vectors)(
  'a game on the vector of seed $seed and text $text has its rolls',
  async ({ seed, text, rolls }) => {
    const match = await play({ settings: { variant: 'long-nardy' }, device: deviceOf(0, seed), text });
    const played = rollsOf(gamesOf(match)[0]).map((roll) => makeThrow(roll.played));
    const expected = rolls.split(' ');
    expect(played.length).toBeGreaterThan(60);
    expect(played.slice(0, expected.length)).toEqual(expected.slice(0, played.length));
  },
);

describe('a match of several games', () => {
  test('reveals each seed when its game ends, and not before', async () => {
    const device = deviceOf('several');
    const start = await startMatch({ ...SETTINGS, length: 5 }, device);
    let last;
    for await (last of stepsOf(start, { device })) {
      if (last.state.seq % 7 !== 0 && last.state.stage === 'play') continue;
      for (const game of gamesOf(last)) expect(revealOf(last, game) !== undefined).toBe(game.end !== null);
    }
    const seeds = gamesOf(last).map((game) => revealOf(last, game).seed);
    expect(new Set(seeds).size).toBe(last.state.game);
    expect(seeds.length).toBeGreaterThan(1);
    for (const seed of seeds) expect(JSON.stringify([last.events, last.state])).not.toContain(seed);
  });

  test('shows a finished game until the player goes on', async () => {
    const match = await play({ settings: { length: 5 }, until: ({ game }) => game === 2 });
    expect(match.shownGame).toBe(1);
    expect(goOn(match).shownGame).toBe(2);
  });
});

describe('the journal', () => {
  test('of every game verifies, whatever the text', async () => {
    const text = fc.oneof(fc.constant(''), fc.string({ unit: 'binary', maxLength: 20 }));
    await fc.assert(
      fc.asyncProperty(fc.nat(), fc.constantFrom(...VARIANTS), text, async (label, variant, text) => {
        const strategy = randomStrategy(label, { doubles: 0.1 });
        const settings = { variant, length: 3, cube: true };
        const match = await play({ settings, device: deviceOf(label), text, strategy });
        for (const game of gamesOf(match)) {
          const { journal, rolls } = revealOf(match, game);
          expect(rolls.map((roll) => roll.fromSeed)).toEqual(rolls.map((roll) => roll.played));
          const report = await verifyText(journal);
          expect(report.failure).toBeNull();
          expect(report.games[0]).toMatchObject({ end: game.end, seeded: { text } });
        }
      }),
      { numRuns: 12 },
    );
  });

  test.each([
    ['before the draw', ({ stage }) => stage === 'setup'],
    ['on the opening roll', ({ stage }) => stage === 'play'],
    ['with a roll unplayed', ({ table }) => table.turnsPlayed === 5 && table.phase === 'move'],
  ])('of a match resigned %s does not fail', async (_, until) => {
    const match = await sendCommand(await play({ until }), 'white', { type: 'resign-match' });
    expect((await verifyText(firstReveal(match).journal)).failure).toBeNull();
  });

  test.each([
    ['roll', /^5\. (\d)/m, (_, die) => `5. ${(die % 6) + 1}`],
    ['seed', /Seed: (.)/, (_, digit) => `Seed: ${digit === '0' ? 1 : 0}`],
    ['text', /lucky/, () => 'Lucky'],
  ])('fails with one changed %s', async (_, pattern, change) => {
    const { journal } = firstReveal(await play({ text: 'lucky' }));
    expect((await verifyText(journal.replace(pattern, change))).verdict).toBe('failed');
  });
});

test('the journal of a match holds its finished games, and none that was given up before its draw', async () => {
  const between = await play({ settings: { length: 25 }, until: ({ game }) => game === 3 });
  const resigned = await sendCommand(goOn(between), 'white', { type: 'resign-match' }, deviceOf(0));
  for (const match of [between, resigned]) {
    const { verdict, games } = await verifyText(journalOf(match));
    expect([verdict, ...games.map(({ game }) => game)]).toEqual(['consistent', 1, 2]);
  }
});
