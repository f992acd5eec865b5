import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { sha256Hex } from '../../../src/game/dice/index.js';
import { otherRoll } from '../../support/edited-texts.js';
import {
  afterTurns,
  codesOf,
  MatchFiles,
  playJournal,
  resignGame,
  verifyFiles,
} from '../../support/match-files.js';
import { randomStrategy } from '../../support/simulation.js';

const { journal } = await playJournal({ text: 'lucky' });
const withoutMoves = (text) =>
  text.replace(/^(\d+\. \d:\d(?: who starts)?).*/gm, '$1').replace(/^(Format|result).*\n/gm, '');

async function outcomeOf(text) {
  const { verdict, failure, missing } = await verifyFiles({ text });
  return failure ?? [verdict, ...codesOf(missing)];
}

describe.each(['backgammon', 'long-nardy'])('a journal of %s', (variant) => {
  const declined = async (simulation) => {
    await simulation.start();
    await simulation.must('white', { type: 'offer-resignation', value: 1 });
    await simulation.must('black', { type: 'decline-resignation' });
    await simulation.playOut();
  };

  it.each([
    ['borne off', {}],
    [
      'with the cube',
      {
        length: 25,
        cube: true,
        script: (sim) => sim.playUntil(({ game }) => game > 1, randomStrategy(1, { doubles: 0.2 })),
      },
    ],
    ['resigned at once', { script: async (simulation) => resignGame(await simulation.start(), 'black', 2) }],
    ['with an offer declined before the first move', { script: declined }],
    [
      'abandoned',
      { script: async (sim) => (await sim.playUntil(afterTurns(5))).must('white', { type: 'resign-match' }) },
    ],
  ])('%s is reproduced move by move', async (_name, options) => {
    const { story, journal: text } = await playJournal({ variant, ...options });
    const report = await verifyFiles({ text });
    expect(report).toMatchObject({
      verdict: 'consistent',
      scheme: 'seeded',
      missing: [{ code: 'fingerprint-seen' }],
    });
    const [game] = report.games;
    const turns = (rolls) => rolls.map(({ seat, dice, steps }) => ({ seat, dice, steps }));
    expect(turns(game.rolls.filter(({ kind }) => kind === 'turn'))).toEqual(
      turns(story.actions.filter(({ type }) => type === 'turn')),
    );
    expect([game.end, game.rolls.at(-1).board]).toEqual([story.end, story.table.sides]);
  });

  it('without moves is checked for its dice', async () => {
    const bare = withoutMoves((await playJournal({ variant })).journal);
    const unchecked = ['consistent', 'fingerprint-seen', 'moves', 'whole-game'];
    expect(await outcomeOf(bare)).toEqual(unchecked);
    expect(await outcomeOf(bare.replace(/^Variant.*\n/m, ''))).toEqual(unchecked);
    const changed = bare.replace(/^9\. (\d)/m, (_, die) => `9. ${(Number(die) % 6) + 1}`);
    expect(await outcomeOf(changed)).toMatchObject({ code: 'wrong-throw' });
  });
});

describe('a journal', () => {
  const seed = sha256Hex('another seed');
  const fingerprint = sha256Hex(Buffer.from(seed, 'hex'));

  it.each([
    ['a roll changed', 'wrong-throw', /^5\. (\d)/m, (_, die) => `5. ${(Number(die) % 6) + 1}`],
    ['a seven', 'unreadable-line', /^5\. \d/m, '5. 7'],
    ['the seed changed', 'wrong-commitment', /^Seed: .*/m, `Seed: ${seed}`],
    [
      'seed and fingerprint changed',
      'wrong-throw',
      /^Fingerprint: .*\n.*/,
      `Fingerprint: ${fingerprint}\nSeed: ${seed}`,
    ],
    ['the text changed', 'wrong-throw', 'lucky', 'Lucky'],
    ['the text dropped', 'wrong-throw', /^Text.*\n/m, ''],
    [
      'the wrong starter',
      'wrong-throw',
      /starts, (\w+)/,
      (_, seat) => `starts, ${seat === 'white' ? 'black' : 'white'}`,
    ],
    ['an illegal move', 'illegal-move', /^(5\. \S+ \w+) .*/m, '$1 24/1'],
    ['another result', 'wrong-score', /wins \d/, 'wins 9'],
  ])('with %s fails', async (_name, code, pattern, replacement) => {
    expect(await outcomeOf(journal.replace(pattern, replacement))).toMatchObject({
      code,
      game: 1,
      signed: false,
    });
  });

  it.each([
    ['dropped', '', 'missing-lines'],
    ['numbered too high', '6. $1', 'missing-lines'],
    ['numbered too low', '4. $1', 'repeated-line'],
  ])('with a roll %s has no verdict', async (_name, replacement, code) => {
    await expect(outcomeOf(journal.replace(/^5\. (.*\n)/m, replacement))).rejects.toMatchObject({ code });
  });

  it('with no rolls has no verdict', async () => {
    await expect(outcomeOf(journal.replace(/^1\. [\s\S]*/m, ''))).rejects.toMatchObject({
      code: 'incomplete',
    });
  });

  it('that lacks its end says so', async () => {
    expect(await outcomeOf(journal.replace(/^9\. [\s\S]*/m, ''))).toEqual([
      'consistent',
      'fingerprint-seen',
      'whole-game',
    ]);
  });

  it('takes any text of the player’s', async () => {
    const awkward = fc.string({
      unit: fc.constantFrom(...'a "\\“”‘’\'\u00a0\u200b\u2028\ufffd\n>я😀'),
      minLength: 1,
    });
    const script = async (simulation) => resignGame(await simulation.playUntil(afterTurns(3)), 'white');
    const property = fc.asyncProperty(awkward, async (text) => {
      const { failure, games } = await verifyFiles({ text: (await playJournal({ text, script })).journal });
      expect([failure, games[0].seeded.text]).toEqual([null, text]);
    });
    await fc.assert(property);
  });

  it('is found among others in an e-mail, and the bad one is named', async () => {
    const second = (await playJournal({ seed: 2, variant: 'long-nardy' })).journal;
    const mail = (last) =>
      `Hi!\n${journal}\nAnd this:\n${last.replace(/^/gm, '> ')}\n--\nFingerprint: AB12 CD34\n`;
    const { games, verdict } = await verifyFiles({ mail: mail(second) });
    expect([verdict, ...games.map(({ variant }) => variant)]).toEqual([
      'consistent',
      'backgammon',
      'long-nardy',
    ]);
    const bad = mail(otherRoll(second, 4));
    const line = bad.split('\n').findIndex((text) => text.startsWith('> 4. ')) + 1;
    expect(await outcomeOf(bad)).toMatchObject({ game: 2, line, roll: 4 });
  });

  it.each([
    ['malformed', 'needs a Seed', /^Seed: ./m, 'Seed: '],
    ['malformed', 'needs a Variant', /^Variant.*/m, ''],
    ['malformed', 'needs its Text', '"lucky"', 'lucky'],
    ['unknown-version', 'version 2', 'Format: 1', 'Format: 2'],
  ])('is %s when it %s', async (code, cause, pattern, replacement) => {
    const error = { code, message: expect.stringContaining(cause) };
    await expect(outcomeOf(journal.replace(pattern, replacement))).rejects.toMatchObject(error);
  });

  it('has nothing to do with the record of a server', async () => {
    const { record } = await MatchFiles.play({ dice: 'live', length: 1 });
    await expect(verifyFiles({ journal, record })).rejects.toMatchObject({ code: 'journal-with-match' });
  });
});
