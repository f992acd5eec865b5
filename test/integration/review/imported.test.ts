// Matches that other programs wrote down, in their spellings and with their faults.
import { existsSync, mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { askGnubg } from '../../../bench/strength/gnubg-analysis.js';
import { REVIEW_LIMITS, ReviewError, readMatch } from '../../../src/engine/review/index.js';
import { pack, unpack } from '../../../src/web/progress/packed-match.js';
import { outsideData } from '../../support/outside-data.js';
import { playIn, SHORT_MATCH, sideOf } from './support.js';

const SHORT_SGF = `(;FF[4]GM[6]CA[UTF-8]MI[length:3][game:0][ws:0][bs:0]PW[Ann Lee]PB[Smith, Bob]RU[Crawford]RE[B+2R]
;W[31hefe]C[A comment with (;W[66\\] in it]
;B[61qwst]
;W[66xrxrmgmg]
;B[21lnst]
;W[double]
;B[take]
;W[11hghgfefe]
;B[43lplo])
(;FF[4]GM[6]MI[length:3][game:1][ws:0][bs:2]PW[Ann Lee]PB[Smith, Bob]RU[Crawford:CrawfordGame]
;B[42qusu]
;W[65xrrm]
;B[31qtst])
`;
const MONEY = SHORT_MATCH.replace('3 point', '0 point');
const LAST_ROW = '  4) 11: 8/7(2) 6/5(2)               43: 13/9 13/10\n';

const resultsOf = ({ games }) => games.map(({ winner, points }) => [winner, points]);
const illegalIn = ({ games }) => games.flatMap(({ acts }) => acts.flatMap(({ illegal }) => illegal ?? []));

function scoreOf({ games }) {
  const { score, winner, points } = games.at(-1);
  return ['white', 'black'].map((seat) => score[seat] + (seat === winner ? points : 0));
}

/** Whatever is read must also survive being kept on a device. */
function read(text) {
  const match = readMatch(text);
  const kept = unpack(pack(match));
  const factsOf = (each) => [
    playIn(each),
    each.unread,
    each.games.map(({ acts, lastRoll, isResigned }) => [
      acts.map(({ before, illegal }) => [before.cube, before.turnsPlayed > 0, Boolean(illegal)]),
      lastRoll?.roll,
      isResigned,
    ]),
  ];
  expect(JSON.stringify(factsOf(kept))).toBe(JSON.stringify(factsOf(match)));
  return match;
}

test('real matches from more programs end at the score that GNU Backgammon reads', ({ skip }) => {
  const files = outsideData('more-mat-files.jsonl.gz', skip);
  expect(files).toHaveLength(7);
  for (const { name, text, length, score } of files) {
    const match = read(text);
    expect([match.length, scoreOf(match), match.unread], name).toEqual([length, score, undefined]);
    expect(illegalIn(match).length > 0, name).toBe(name === 'illegal-play-stood.mat');
  }
});

test("GNU Backgammon's .sgf of each real match tells the same match @programs", ({ skip }) => {
  skip(!existsSync('/usr/games/gnubg'), 'needs GNU Backgammon');
  const files = ['mat-files', 'more-mat-files'].flatMap((set) => outsideData(`${set}.jsonl.gz`, skip));
  const folder = mkdtempSync(join(tmpdir(), 'fairgammon-review-'));
  for (const [at, { text }] of files.entries()) writeFileSync(join(folder, `${at}.mat`), text);
  const commands = files.flatMap((_, at) => [`import mat ${at}.mat`, `save match ${at}.sgf`]);
  askGnubg(['set confirm new off', ...commands], folder);
  for (const [at, { name, text }] of files.entries()) {
    const [mat, sgf] = [readMatch(text), readMatch(readFileSync(join(folder, `${at}.sgf`)))];
    expect([sgf.length, sgf.names, resultsOf(sgf)], name).toEqual([mat.length, mat.names, resultsOf(mat)]);
    // It drops plays that follow an illegal one.
    const from = illegalIn(mat).length > 0 ? 1 : 0;
    expect(playIn(sgf).games.slice(from), name).toEqual(playIn(mat).games.slice(from));
  }
});

describe('a .mat', () => {
  test.for([
    ['3 point match', '3point Match, final'],
    ['Game 1', 'Game 1 of 2:'],
    ['Ann Lee :', 'Ann Lee,1520.5:'],
    ['Bob : 2', 'Bob : 2 (Crawford)'],
    [' Ann Lee : 0                         Smith, Bob : 2\n', ''],
    ['31: 8/5 6/5', '31:8/5,6/5'],
    ['31: 8/5 6/5', '31: 8 5 6 5'],
    ['31: 8/5 6/5', '3-1: 8-5 6-5!'],
    ['31: 8/5 6/5', '31: 8/5* 6/5 0/0'],
    ['  2) 66', '  2. 66'],
    ['  2) 66', '  2) thinks for long\n  2) 66'],
    ['Doubles => 2', 'Double'],
    ['Doubles => 2', 'Doubles ==> 2'],
    ['Takes', 'Take'],
    ['Takes', ''],
    ['Wins 2 points', 'Wins'],
    ['Wins 2 points', 'Wins 1 point'],
    ['Wins 2 points', 'Resigned Game\n                                      Wins 2 points'],
    ['Wins 2 points', ''],
    [LAST_ROW, `${LAST_ROW}  5) 00: ????\n`],
    ['  1) 31', '; Set Pos=-b----E-C---eE---c-e----B-/0\n  1) 31'],
    [/ {4,}/g, '\t'],
    [/ +/g, ' '],
  ])('reads the same with %j spelled %j', ([usual, spelling]) => {
    const text = SHORT_MATCH.replace(usual, spelling);
    const match = read(text);
    expect(text).not.toBe(SHORT_MATCH);
    expect([playIn(match), match.names.white, match.unread]).toEqual([
      playIn(readMatch(SHORT_MATCH)),
      'Ann Lee',
      undefined,
    ]);
  });

  test.for(['64: 24/18', '64:', '64: ????'])('that ends in "%s" and a win was resigned', (cell) => {
    const rows = `  1) 31: 8/5 6/5        21: 13/11 6/5\n  2) ${cell}\n${' '.repeat(30)}Wins 1 point`;
    const match = read(`1 point match\nGame 1\nAnn : 0   Bob : 0\n${rows}`);
    expect([match.unread, illegalIn(match)]).toEqual([undefined, []]);
    expect(match.games).toMatchObject([
      { winner: 'black', points: 1, isResigned: true, acts: { length: 2 }, lastRoll: { roll: [6, 4] } },
    ]);
  });

  test.for([
    ['41: 13/8 6/5', { 24: 2, 13: 4, 8: 4, 6: 4, 5: 1 }],
    ['41: 13/9', { 24: 2, 13: 4, 9: 1, 8: 3, 6: 5 }],
    ['41: Cannot Move', { 24: 2, 13: 5, 8: 3, 6: 5 }],
    [
      '41: Illegal play (3;0;0;0;1;Ann;Bob;0;0;0;1;0;0;-2;0;0;0;0;5;1;3;0;0;0;-5;4;0;0;0;-3;0;-5;0;0;0;0;2;0;6;1;)',
      { 24: 2, 13: 4, 8: 3, 7: 1, 6: 5 },
    ],
  ])('goes on from "%s", which broke the rules and stood', ([cell, points]) => {
    const match = read(SHORT_MATCH.replace('31: 8/5 6/5', cell).replace('24/18(2) 13/7(2)', '13/7(4)'));
    expect([illegalIn(match), match.unread]).toEqual([[cell.replace(/ \(.*/, '')], undefined]);
    expect(match.games[0].acts[1].before.sides.white).toEqual(sideOf(points));
    expect(match.games.map(({ acts }) => acts.length)).toEqual([8, 3]);
  });

  test.for([
    ['21: 12/10 6/5', 'illegal-move'],
    ['21: ???', 'missing-move'],
    ['21: 13/ 6/5/x', 'unreadable-line'],
    ['70: 13/6', 'unreadable-line'],
  ])('is followed up to "%s", and keeps its results and its other games', ([text, cause]) => {
    const match = read(SHORT_MATCH.replace('21: 13/11 6/5', text));
    expect(match.unread).toEqual([{ cause, game: 1, line: 8, text }]);
    expect(resultsOf(match)).toEqual(resultsOf(readMatch(SHORT_MATCH)));
    expect(match.games.map(({ acts }) => acts.length)).toEqual([3, 3]);
  });

  test('is read up to the end of the match', () => {
    const { games, unread } = read(SHORT_MATCH.replace('3 point', '2 point'));
    expect([games.length, unread]).toMatchObject([1, [{ cause: 'after-the-end', game: 2, line: 13 }]]);
  });

  test.for([
    ['Beavers => 4', 4],
    ['Doubles => 4\n  4)  Takes', 4],
    ['Beavers => 4\n  4)  Raccoons => 8', 8],
  ])('may answer a double with %j', ([answer, value]) => {
    const [{ acts, points }] = read(MONEY.replace('Takes', answer)).games;
    expect([acts[5].type, acts[6].before.cube, points]).toEqual([
      'beavered',
      { value, owner: 'black' },
      value,
    ]);
  });

  test('may drop a beaver', () => {
    const match = read(MONEY.replace('Takes', 'Beavers => 4').replace(LAST_ROW, '  4)  Drops\n'));
    expect([resultsOf(match)[0], match.unread]).toEqual([['black', 2], undefined]);
  });

  test('may begin from a set position, and leave out the turns of a player who is shut out', () => {
    const setUp = '; Set Pos=aBBBBBB------C------------/0';
    const match = read(`0 point match\nGame 1\nAnn : 0   Bob : 0\n${setUp}\n  1)  21: 13/10\n  2)  43: 13/6`);
    expect([match.unread, match.games[0].acts.map(({ seat }) => seat)]).toEqual([
      undefined,
      ['white', 'white'],
    ]);
  });

  test('of a money session has the Jacoby rule, unless a tag or an undoubled gammon denies it', () => {
    const texts = [MONEY, `; [Jacoby "Off"]\n${MONEY}`, MONEY.replace(/ {2}3\).*\n/, '')];
    expect(texts.map((text) => readMatch(text).jacoby)).toEqual([true, false, false]);
  });
});

describe('an .sgf', () => {
  test.for([
    ['as it is', (text) => text],
    ['on one line', (text) => text.replaceAll('\n', '')],
    ['in a mail', (text) => `Look (here):\r\n${text.replaceAll('\n', '\r\n')}Ann :)`],
    ['with a huge comment', (text) => text.replace('C[', `C[${'\\]'.repeat(5_000_000)}`)],
    ['with a side line', (text) => text.replace(';B[31qtst])', '(;B[31qtst])(;B[31lolm]))')],
    ['with a roll before its play', (text) => text.replace(';B[61', ';PL[B]DI[61];B[61')],
  ])('%s tells the same match as its .mat', ([, change]) => {
    const match = read(change(SHORT_SGF));
    expect(playIn(match)).toEqual(playIn(readMatch(SHORT_MATCH)));
    expect(match).toMatchObject({ source: 'sgf', names: { white: 'Ann Lee', black: 'Smith, Bob' } });
    expect(match.games.map(({ acts }) => acts[0].before.crawford)).toEqual([false, true]);
  });

  test('has a beaver as a second double', () => {
    const [{ acts }] = read(SHORT_SGF.replace(';B[take]', ';B[double];W[take]')).games;
    expect([acts[5].type, acts[6].before.cube]).toEqual(['beavered', { value: 4, owner: 'black' }]);
  });

  test('may set up a board and a cube', () => {
    const [game] = read('(;GM[6];PL[B]AE[a:y]AW[a][y]AB[x][w];CP[b];CV[4];B[21xzwz])').games;
    expect(game).toMatchObject({ winner: 'black', points: 4 });
    expect(game.acts[0].before.sides).toEqual({
      white: sideOf({ 1: 1, 25: 1 }),
      black: sideOf({ 1: 1, 2: 1 }),
    });
  });

  test.for([
    ['nests too deeply', `(;GM[6]${'(;'.repeat(REVIEW_LIMITS.nesting)}`, /1,?000 levels of nesting/],
    ['has too many games', '(;GM[6])'.repeat(REVIEW_LIMITS.games + 1), /500 games/],
    ['has too many plays', `(;GM[6]${';W[11]'.repeat(100_000)})`, /30,?000/],
    ['is too long', SHORT_SGF + ' '.repeat(REVIEW_LIMITS.sgfBytes), /16 MiB/],
    ['is cut off in a value', SHORT_SGF.slice(0, -6), /game 2, line 13/],
    ['is of Go', '(;GM[1];B[aa])', /holds no match/],
    ['is of hypergammon', SHORT_SGF.replace('RU[Crawford]', 'RU[Hypergammon3]'), /lacks: hypergammon/],
  ])('is refused if it %s', ([, text, cause]) => {
    expect(() => readMatch(text)).toThrow(cause);
  });
});

test.for([
  ['.mat', SHORT_MATCH, '0125/*():; \nW'],
  ['.sgf', SHORT_SGF, '16afyz[]();\\WB'],
])('no edit of a %s gives anything but a match or a refusal', ([, text, signs]) => {
  const edit = fc.tuple(fc.nat(text.length), fc.nat(6), fc.string({ unit: fc.constantFrom(...signs) }));
  const outcomes = fc.sample(edit, { numRuns: 400, seed: 1 }).map(([at, cut, typed]) => {
    try {
      return read(text.slice(0, at) + typed + text.slice(at + cut)).unread?.[0].cause;
    } catch (error) {
      if (!(error instanceof ReviewError)) throw error;
      return 'refused';
    }
  });
  expect(outcomes).toEqual(expect.arrayContaining([undefined, 'illegal-move', 'unreadable-line', 'refused']));
});
