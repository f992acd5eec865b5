import { existsSync, mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { askGnubg } from '../../../bench/strength/gnubg-analysis.js';
import { REVIEW_LIMITS, ReviewError, readMatch } from '../../../src/engine/review/index.js';
import { makeMat } from '../../../src/formats/mat.js';
import { MatchFiles, playJournal, THREE_GAMES } from '../../support/match-files.js';
import { outsideData } from '../../support/outside-data.js';
import { playIn, SHORT_MATCH } from './support.js';

const rollsIn = ({ acts }) => acts.filter(({ type }) => type === 'played').length;

function refusalOf(text) {
  try {
    readMatch(text);
  } catch (error) {
    if (error instanceof ReviewError) return { code: error.code, ...error.place };
    throw error;
  }
}

test('real matches read as GNU Backgammon reads them', ({ skip }) => {
  const files = outsideData('mat-files.jsonl.gz', skip);
  expect(files).toHaveLength(41);
  for (const { name, text, length, winners, rolls } of files) {
    const match = readMatch(text);
    expect([match.length, match.games.map(({ winner }) => winner)], name).toEqual([length, winners]);
    // It also counts a last roll that was never played.
    for (const [at, game] of match.games.entries())
      expect([0, 1], name).toContain(Math.abs(rolls[at] - rollsIn(game)));
  }
});

test('names, scores, a resignation and an unfinished game', () => {
  const { names, length, games } = readMatch(SHORT_MATCH);
  expect([names, length]).toEqual([{ white: 'Ann Lee', black: 'Smith, Bob' }, 3]);
  expect(games.map((game) => [game.winner, game.points, rollsIn(game)])).toEqual([
    ['black', 2, 6],
    [null, 0, 3],
  ]);
  expect(readMatch(SHORT_MATCH.replace('3 point', '0 point')).length).toBe(0);
});

test.for([
  ['Windows line ends and a byte order mark', (text) => `\ufeff${text.replaceAll('\n', '\r\n')}`],
  ['old Mac line ends', (text) => text.replaceAll('\n', '\r')],
  ['hard spaces', (text) => text.replaceAll(' ', '\u00a0')],
  ['quoted in a mail', (text) => `Look:\n\n${text.replace(/^/gm, '> ')}\nAnn`],
  ['repeats written out', (text) => text.replace('24/18(2) 13/7(2)', '24/18 24/18 13/7 13/7')],
  ['a move by its steps', (text) => text.replace('24/13      ', '24/18 18/13')],
  ['comments', (text) => text.replace('  2) 65', '; What now?\n  2) 65')],
])('%s: the same match', ([, change]) => {
  expect(playIn(readMatch(Buffer.from(change(SHORT_MATCH))))).toEqual(playIn(readMatch(SHORT_MATCH)));
});

test.for([
  ['two matches', (text) => text + text, { code: 'several-matches', line: 19 }],
  ['prose', () => 'It was rigged!', { code: 'no-match' }],
  ['too much', (text) => text + ' '.repeat(REVIEW_LIMITS.textBytes), { code: 'too-large' }],
])('%s is refused with its place', ([, change, refusal]) => {
  expect(refusalOf(change(SHORT_MATCH))).toMatchObject(refusal);
});

test('a byte-order mark is honoured, and any other encoding is named as the cause', () => {
  const text = SHORT_MATCH.replaceAll('Ann Lee', 'Renée');
  const marked = Buffer.from(`\ufeff${text}`, 'utf16le');
  for (const bytes of [Buffer.from(text), marked, Buffer.from(marked).swap16()])
    expect(readMatch(bytes).names.white).toBe('Renée');
  for (const encoding of ['latin1', 'utf16le'])
    expect(() => readMatch(Buffer.from(text, encoding))).toThrow('its encoding is not UTF-8');
});

test("eXtreme Gammon's binary file is named as such, and not as text in another encoding", () => {
  expect(() => readMatch(Buffer.from('RGMH\x01\0\0\0\x28\x20\0\0'))).toThrow('Export the match');
});

describe('our own files', () => {
  test.for(['backgammon', 'long-nardy'])('of a %s match all tell the same play', async (variant) => {
    const match = await MatchFiles.play({ ...THREE_GAMES, variant, cube: true });
    const texts = [
      match.log,
      JSON.stringify(match.receipt('black')),
      ...(variant === 'backgammon' ? [makeMat(match.events, 'Site')] : []),
    ];
    const told = playIn(readMatch(JSON.stringify(match.record)));
    expect(told.games.map(({ winner }) => winner)).toEqual([expect.any(String), 'black', null]);
    for (const text of texts) expect(playIn(readMatch(text))).toEqual(told);
  });

  test('a match without the cube has none in its .mat either', async () => {
    const cubeIn = async (cube) =>
      readMatch(makeMat((await MatchFiles.play({ cube })).events, 'Site')).games[0].acts[0].before.cube;
    expect([await cubeIn(false), await cubeIn(true)]).toEqual([null, { value: 1, owner: null }]);
  });

  test('a journal has every turn', async () => {
    const { journal } = await playJournal();
    expect(rollsIn(readMatch(journal).games[0])).toBe(Number(/turns (\d+)/.exec(journal)[1]));
  });

  test('the journal of a single game is a match to one point, and is judged as its record is', async () => {
    const { journal } = await playJournal({ cube: false });
    expect(journal).not.toContain('Match:');
    const { length, games } = readMatch(journal);
    expect([length, games[0].acts[0].before.away]).toEqual([1, { white: 1, black: 1 }]);
    expect(readMatch(journal + journal).length).toBe(0);
  });

  test('journals are read at the score that they state, unless they differ in length', async () => {
    const { journal } = await playJournal({ cube: false });
    const at = (stake) => journal.replace('Format: 1\n', `Format: 1\nMatch: ${stake}\n`);
    const [early, late] = [at('7 points, score 2-0, cube'), at('7 points, score 6-3, Crawford')];
    const { length, games } = readMatch(early + late);
    expect([length, ...games.map(({ acts }) => acts[0].before)]).toMatchObject([
      7,
      { away: { white: 5, black: 7 }, cube: { value: 1 }, crawford: false },
      { away: { white: 1, black: 4 }, crawford: true },
    ]);
    expect(readMatch(at('3 points, score 0-0, no cube')).games[0].acts[0].before.cube).toBeNull();
    expect(
      [early + at('5 points, score 0-0, cube'), early + journal].map((text) => readMatch(text).length),
    ).toEqual([0, 0]);
    expect(refusalOf(at('7 points, score 7-0, cube'))).toMatchObject({ code: 'malformed' });
  });

  test('a match that GNU Backgammon has written out again @programs', async ({ skip }) => {
    skip(!existsSync('/usr/games/gnubg'), 'needs GNU Backgammon');
    const mat = makeMat((await MatchFiles.play({ length: 5 })).events, 'Site');
    const folder = mkdtempSync(join(tmpdir(), 'fairgammon-review-'));
    writeFileSync(join(folder, 'ours.mat'), mat);
    askGnubg(['import mat ours.mat', 'export match mat theirs.mat'], folder);
    expect(playIn(readMatch(readFileSync(join(folder, 'theirs.mat'))))).toEqual(playIn(readMatch(mat)));
  });
});
