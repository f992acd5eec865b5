import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { parseNameList, playerIn, readList } from '../../../src/formats/name-list.js';
import { RefusedError } from '../../../src/game/protocol/index.js';

const namesIn = (text) => parseNameList(text).names;
const playersOf = (reading) =>
  reading.rows.flatMap((row, index) => (reading.skipped.includes(index) ? [] : playerIn(reading, row)));

describe('a list that its organiser confirms', () => {
  test('gives ratings and divisions by their headings, and shows the rows that are no players', () => {
    const reading = readList('Spring\nNick\tRating\tDivision\nAnn\t1650\tA\nNick\t-\t\nTotal\t2');
    expect(reading).toMatchObject({ roles: ['name', 'rating', 'division'], skipped: [0, 1, 4] });
    expect(playersOf(reading)).toEqual([{ name: 'Ann', rating: 1650, division: 'A' }, { name: 'Nick' }]);
  });

  test.each([
    ['1650,5', 1650.5],
    ['1,650', 1650],
    ['1.650', 1650],
    ['1\u00a0650', 1650],
    ['1,650.25', 1650.25],
    ['1.650,25', 1650.25],
    ['987.125', 987.125],
    ['n/a', undefined],
    ['#N/A', undefined],
  ])('reads the rating %s', (cell, rating) =>
    expect(playersOf(readList(`Name\tRating\nAnn\t${cell}`))).toEqual([{ name: 'Ann', rating }]),
  );

  test('names a rating that is no number', () =>
    expect(() => playersOf(readList('Name\tRating\nAnn\t16S0'))).toThrow('"16S0" is not a number'));

  test('chooses no column among several of text, and can be told that commas part the players', () => {
    expect(readList('Ann, Bob, Carla').roles).toEqual(['ignored', 'ignored', 'ignored']);
    expect(playersOf(readList('Ann, Bob, Carla', 'names')).map(({ name }) => name)).toEqual([
      'Ann',
      'Bob',
      'Carla',
    ]);
  });

  test('does not take a column of numbers for ratings unasked', () =>
    expect(readList('Ann\t1985\nBob\t1990').roles).toEqual(['name', 'ignored']));
});

describe('a pasted list', () => {
  test('says which columns were left out', () => {
    expect(parseNameList('Name\tRating\nAnn\tgood').ignored).toEqual(['Rating']);
    expect(parseNameList('Ann\t1650').ignored).toEqual(['2']);
  });

  test.each([
    ['typed', 'Ann Lee\nБорис\n'],
    ['with blank lines, a byte order mark and odd spaces', '\ufeff\r\n Ann\u00a0 Lee \r\n\r\nБорис\t\r\n'],
    ['numbered', '1. Ann Lee\n2)Борис'],
    ['with bullets', 'Players:\n- Ann Lee\n• Борис'],
    ['under "Player name"', 'Player name\nAnn Lee\nБорис'],
    ['under "Фамилия, имя"', 'Фамилия, имя\nAnn Lee\nБорис'],
    ['with a heading', 'Игрок\rAnn Lee\rБорис'],
    ['with numbers beside it', '1\tAnn Lee\t1650\n2\tБорис\t'],
    ['among other columns', 'Club\tName\tMail\nNorth\t"Ann\nLee"\ta@example.org\nSouth\tБорис\t'],
    ['in two columns', 'First name;Last name;Paid\nAnn;Lee;yes\nБорис;;no'],
    ['under a title, and over a total', '```\nFriday\n\nName,Club\nAnn Lee,North\nБорис,South\nTotal,2\n```'],
    ['as CSV with no headings', 'Ann Lee,1650,+44 20 7946 0000\nБорис,,'],
    ['as a table in Markdown', '| Name | Mail |\n|---|---|\n| Ann Lee | a@example.org |\n| Борис | |'],
    ['as CSV', '"Name","Club"\n"Ann Lee","North, East"\nБорис,South'],
  ])('%s', (_kind, text) => expect(namesIn(text)).toEqual(['Ann Lee', 'Борис']));

  test('keeps a player whose name could be a heading', () =>
    expect(namesIn('Ann\t1650\nNick\t1500')).toEqual(['Ann', 'Nick']));

  test('keeps a first player who is called Nick', () =>
    expect(namesIn('Nick\nAnn')).toEqual(['Nick', 'Ann']));

  test('keeps the digits and dots of a nickname', () =>
    expect(namesIn('Bob1985\nj.smith\nR2-D2')).toEqual(['Bob1985', 'j.smith', 'R2-D2']));

  test('keeps commas and quotes in names', () =>
    expect(namesIn('Lee, Ann\nBob "Dice" Roy')).toEqual(['Lee, Ann', 'Bob "Dice" Roy']));

  test.each([
    ['Ann\tNorth\nBob\tSouth', 'several columns'],
    ['Ann,Lee,ann@example.org\nBob,Roy,bob@example.org', 'several columns'],
    ['Ann, Lee, unpaid', 'several columns'],
    ['Ann,12 High St', 'several columns'],
    ['Ann, ann@example.org', 'e-mail'],
    ['Ann Lee <ann@example.org>', 'e-mail'],
    ['Ann ann＠example.org', 'e-mail'],
    ['Ann ann(at)example.org', 'e-mail'],
    ['ann@example.org\t1650', 'e-mail'],
    ['Name\tMail\nann@example.org\tAnn', 'e-mail'],
    ['Name\n"Ann\nann@example.org"', 'e-mail'],
    ['Борис +7 (912) 345‑67‑89', 'phone'],
    ['Ann 1.2.90', 'date'],
    ['Ann t.me/ann', 'link'],
    ['Ann     unpaid', 'more than one column'],
    ['Ann\t1650\nBob;unpaid', 'more than one column'],
    ['Address,Name\nFlat 2, High St,Ann', 'more columns than'],
    ['Name\tMail\nAnn\t\n\tbob@example.org', 'has no name'],
    ['Name\n', 'no names'],
    ['"Ann\nBob', 'cannot be read'],
    ['x'.repeat(200), 'will not do'],
  ])('%j is refused', (text, cause) => expect(() => namesIn(text)).toThrow(cause));

  test.each([
    ['lines', 'Z\n'.repeat(1001)],
    ['characters in a line', '1 '.repeat(1001)],
    ['columns', `Ann${'\t1'.repeat(100)}`],
  ])('with too many %s is refused', (_kind, text) => expect(() => namesIn(text)).toThrow('up to 1000 lines'));

  test('never makes a name of an address or a number, however the columns are laid out', () => {
    const secrets = ['ann@example.org', '+7 912 345-67-89', '(020) 7946 0000', '89123456789'];
    const cell = fc.constantFrom(
      'Ann',
      'Lee, Ann',
      '"Bob"',
      'Name',
      'Surname',
      'Player',
      '',
      '12',
      ...secrets,
    );
    const mark = fc.constantFrom('\t', ';', ',', ', ', ' ', ' - ', '|', ':', '"', '\n', '\r\n');
    fc.assert(
      fc.property(fc.array(fc.tuple(cell, mark), { maxLength: 9 }), (parts) => {
        let names = [];
        try {
          names = namesIn(parts.flat().join(''));
        } catch (error) {
          expect(error).toBeInstanceOf(RefusedError);
        }
        expect(names.join()).not.toMatch(/example|345|7946/);
      }),
      { numRuns: 2000 },
    );
  });
});
