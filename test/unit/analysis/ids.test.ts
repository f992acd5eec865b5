import { existsSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { askGnubg } from '../../../bench/strength/gnubg-analysis.js';
import { analysisAddress } from '../../../src/engine/analysis/address.js';
import { makeGnubgId } from '../../../src/engine/analysis/gnubg-id.js';
import { openingPosition } from '../../../src/engine/analysis/match-position.js';
import { PositionError, positionErrorText } from '../../../src/engine/analysis/position-error.js';
import { readPosition } from '../../../src/engine/analysis/read-position.js';
import { makeId } from '../../../src/engine/analysis/xgid.js';
import { flip, legalPlays, makeSide, startPosition, VARIANTS } from '../../../src/game/rules/index.js';
import { translate } from '../../../src/platform/translate.js';

const START = '-b----E-C---eE---c-e----B-';
const BOARD = 'aa-B--D-B---dDB--b-bcb---A';
const XGID = `XGID=${BOARD}:1:1:-1:63:1:2:0:7:10`;
const POSITION = readPosition(XGID);
const [POSITION_ID, MATCH_ID] = makeGnubgId(POSITION).split(':');

test('reads every field of an XGID', () => {
  expect(POSITION).toEqual({
    variant: 'backgammon',
    sides: {
      white: makeSide({ 25: 1, 14: 2, 13: 4, 8: 2, 6: 4, 3: 2 }),
      black: makeSide({ 25: 1, 24: 1, 13: 4, 8: 2, 6: 2, 5: 3, 4: 2 }),
    },
    turn: 'black',
    roll: [6, 3],
    isDoubled: false,
    cube: { value: 2, owner: 'white' },
    length: 7,
    score: { white: 1, black: 2 },
    crawford: false,
    jacoby: false,
  });
});

test.each([
  XGID.slice(5),
  XGID.replace('XGID=', 'xgid: '),
  XGID.replace(/:10$/, ''),
  `\ufeff "${XGID}".\r\n`,
  `${XGID.slice(0, 20)}\n${XGID.slice(20)}`,
  `${XGID}\n\nX:Player 1   O:Player 2\nScore is X:1 O:2 7 pt.(s) match.\n +13-14-15-16-17-18------19-20-21-22-23-24-+`,
  `https://example.org${analysisAddress(POSITION, [[25, 22]])}`,
  `https://example.org/?position=${encodeURIComponent(XGID)}`,
  `${POSITION_ID}:${MATCH_ID}`,
  `${POSITION_ID} ${MATCH_ID}\n`,
  `${MATCH_ID}:${POSITION_ID}`,
  `What would you play in ${POSITION_ID}:${MATCH_ID}?`,
  `GNUbg ID: ${POSITION_ID}:${MATCH_ID}`,
  `GNUBGID=${POSITION_ID}:${MATCH_ID}`,
  `Position ID: ${POSITION_ID} Match ID: ${MATCH_ID}`,
  ` GNU Backgammon  Position ID: ${POSITION_ID}\r\n                 Match ID   : ${MATCH_ID}\r\n +13-14-15-16-17-18------19-20-21-22-23-24-+     O: gnubg`,
])('finds the position in %j', (pasted) => {
  expect(readPosition(pasted)).toEqual(POSITION);
});

test.each(['4HPwATDgc/ABMA', '4HPwATDgc/ABMA==', 'Position ID: 4HPwATDgc/ABMA', '4HPwATDgc/ABMA:'])(
  'takes %s for a money game',
  (pasted) => expect(readPosition(pasted)).toEqual(openingPosition('backgammon')),
);

test('long nardy has an ID of its own', () => {
  expect(makeId(openingPosition('long-nardy'))).toBe('LNID=------------o-----------O-:0:0:1:00:0:0:0:0:0');
});

test.each([
  ['', 'no-id'],
  ['what is the best move?', 'no-id'],
  ['-'.repeat(20_001), 'too-long'],
  [`${XGID}\nXGID=${START}:0:0:1:00:0:0:0:0:10`, 'several-ids'],
  [MATCH_ID, 'match-id-alone'],
  [`Match ID: ${MATCH_ID}`, 'match-id-alone'],
  [`${POSITION_ID}:${MATCH_ID.slice(1)}`, 'bad-match-id'],
  [`${POSITION_ID.slice(1)}:${MATCH_ID}`, 'bad-position-id'],
  ['//////////////', 'damaged-position-id'],
  [XGID.replaceAll('--', '—'), 'long-dashes'],
  [XGID.replace('--', '-'), 'board-length'],
  [XGID.replace('B', '2'), 'board-letter'],
  [XGID.replace('=a', '=A'), 'wrong-bar'],
  [`XGID=${START}:0:0:1`, 'field-count'],
  [`XGID=${START}:0:0:1:71:0:0:0:0:10`, 'bad-field'],
  [`XGID=${START}:0:0:0:00:0:0:0:0:10`, 'bad-field'],
  [`XGID=${START}:0:0:1:B:0:0:2:0:10`, 'beaver'],
  [XGID.replace('B', 'C'), 'too-many-checkers'],
  ['XGID=-A------------------------:0:0:1:00:0:0:0:0:10', 'no-checkers'],
  ['AQAAAAAAAgAAAA', 'shared-point'],
  ['XGID=aBBBBBB------------bbbbbbA:0:0:1:00:0:0:0:0:10', 'both-shut-out'],
  ['LNID=a-----------n-----------O-:0:0:1:00:0:0:0:0:0', 'bar-in-nardy'],
  ['LNID=------AAAAAAo-----------I-:0:0:1:00:0:0:0:0:0', 'full-block'],
  [`XGID=${START}:0:0:1:00:0:0:0:65:10`, 'match-too-long'],
  [`XGID=${START}:0:0:1:00:0:5:0:5:10`, 'match-over'],
  [`XGID=${START}:13:1:1:00:0:0:0:0:10`, 'cube-too-high'],
  [`XGID=${START}:0:0:1:00:0:0:1:5:10`, 'crawford-score'],
  [`XGID=${START}:1:1:1:00:4:0:1:5:10`, 'crawford-cube'],
  [`XGID=${START}:1:-1:1:D:0:0:0:5:10`, 'cube-not-theirs'],
  [makeGnubgId({ ...openingPosition('backgammon'), isDoubled: true, roll: [2, 1] }), 'double-after-roll'],
])('names the cause in both languages, case %#', (pasted, code) => {
  const error = errorOf(pasted);
  expect(error).toMatchObject({ code });
  expect(translate(positionErrorText, error, 'ru')).toMatch(/[а-я].*\.$/);
});

function errorOf(pasted) {
  try {
    readPosition(pasted);
    return undefined;
  } catch (error) {
    return error;
  }
}

test('an ID with one character changed is read or refused, and breaks nothing', () => {
  const ids = fc.constantFrom(XGID, `${POSITION_ID}:${MATCH_ID}`);
  fc.assert(
    fc.property(ids, fc.nat(50), fc.string({ maxLength: 1 }), (id, at, typed) => {
      const error = errorOf(id.slice(0, at) + typed + id.slice(at + 1));
      return error === undefined || error instanceof PositionError;
    }),
    { seed: 1, numRuns: 500 },
  );
});

test('the positions of any game come back from their IDs', () => {
  const die = fc.integer({ min: 1, max: 6 });
  const turns = fc.array(fc.tuple(die, die, fc.nat()), { maxLength: 24, size: 'max' });
  fc.assert(
    fc.property(
      fc.constantFrom(...VARIANTS),
      turns,
      fc.constantFrom('white', 'black'),
      (variant, played, turn) => {
        const { own, opp } = played.reduce((board, [first, second, choice]) => {
          const plays = legalPlays(variant, board, [first, second]);
          return flip(plays[choice % plays.length]?.result ?? board);
        }, startPosition(variant));
        const position = { ...openingPosition(variant), sides: { white: own, black: opp }, turn };
        expect(readPosition(makeId(position))).toEqual(position);
        if (variant === 'backgammon') expect(readPosition(makeGnubgId(position))).toEqual(position);
      },
    ),
    { seed: 1, numRuns: 40 },
  );
});

describe.skipIf(!existsSync('/usr/games/gnubg'))('GNU Backgammon @programs', () => {
  const shown = (commands) =>
    askGnubg([...commands, 'show board'])
      .split(/(?=Position ID)/)
      .at(-1);
  const idIn = (diagram) => Array.from(diagram.matchAll(/ID *: (\S+)/g), ([, id]) => id).join(':');

  test.each([
    '1:1:-1:63:1:2:0:7:10',
    '2:-1:1:55:3:0:0:11:10',
    '1:-1:-1:00:0:0:0:0:10',
    '0:0:1:21:4:2:1:5:10',
    '0:0:-1:00:2:4:0:5:10',
    '0:0:1:00:0:0:1:0:10',
    '0:0:-1:43:0:0:0:0:10',
  ])('makes of the XGID with %s the ID that we make', (fields) => {
    const xgid = `XGID=${BOARD}:${fields}`;
    // It asks whether to swap the players when the top one is on roll.
    const diagram = shown(['set confirm default no', `set xgid ${xgid}`]);
    expect(makeId(readPosition(diagram))).toBe(xgid);
    // In a match it leaves the bit for the Jacoby rule as it found it.
    expect(idIn(diagram).slice(0, -1)).toBe(makeGnubgId(readPosition(xgid)).slice(0, -1));
  });

  test.each(['1:1:1', '0:0:-1'])('writes a double that waits for its answer as we do, with %s', (fields) => {
    const before = readPosition(`XGID=${BOARD}:${fields}:00:1:2:0:7:10`);
    const humans = ['set confirm default no', 'set player 0 human', 'set player 1 human', 'set jacoby off'];
    const diagram = shown([...humans, `set gnubgid ${makeGnubgId(before)}`, 'double']);
    expect(idIn(diagram)).toBe(makeGnubgId({ ...before, isDoubled: true }));
    expect(makeId(readPosition(diagram))).toBe(`XGID=${BOARD}:${fields}:D:1:2:0:7:10`);
  });
});
