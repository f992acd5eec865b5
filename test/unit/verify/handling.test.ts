import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { chainedEventSchema } from '../../../src/game/protocol/index.js';
import { INPUT_LIMITS, InputError, MESSAGES } from '../../../src/verify/index.js';
import {
  bytesOf,
  MatchFiles,
  playJournal,
  rawName,
  THREE_GAMES,
  verifyFiles,
  zipName,
  zipOf,
} from '../../support/match-files.js';
import { PASSWORD } from '../../support/simulation.js';

const match = await MatchFiles.play({
  ...THREE_GAMES,
  async script(simulation) {
    await simulation.act({ type: 'player-joined', black: { name: `Bob "B" O'Neil`, bot: false } });
    await THREE_GAMES.script(simulation);
  },
});
const live = await MatchFiles.play({ ...THREE_GAMES, dice: 'live' });
const { journal } = await playJournal({ text: `it's my "lucky" day` });

const curl = (text) =>
  text
    .replace(/(?<=\s)"/g, '“')
    .replaceAll('"', '”')
    .replaceAll("'", '’');
const wrap = (text) => text.replace(/^(?=.{73})(.{1,72}) /gm, '$1\n');

const RETYPINGS = {
  CRLF: (text) => text.replaceAll('\n', '\r\n'),
  'a BOM': (text) => `\ufeff${text}`,
  'blank lines': (text) => `\n\n${text.replaceAll('\n', '\n\n')}`,
  'trailing spaces': (text) => text.replaceAll('\n', ' \t\n'),
  'no last line break': (text) => text.trimEnd(),
};
const PASTINGS = {
  ...RETYPINGS,
  'non-breaking spaces': (text) => text.replace(/[ \t]/g, '\u00a0'),
  'curly quotes': curl,
  indentation: (text) => text.replace(/^/gm, '    '),
  'long lines wrapped': wrap,
  'a greeting and a signature': (text) => `Hello,\n\n1. Is this fair?\n\n${text}\nThanks,\n2 Main Street\n`,
  'quotation in a reply': (text) => `On Friday, Ann wrote:\n${text.replace(/^/gm, '> > ')}`,
};

/** Lines move when a text is pasted. Nothing else may. */
async function essence(files, options) {
  const { files: _files, ...report } = await verifyFiles(files, options);
  return JSON.parse(JSON.stringify(report, (name, value) => (name === 'line' ? undefined : value)));
}

describe('files as people handle them', () => {
  const extracted = { ...match.plain, [zipName(1)]: undefined, [rawName(1)]: match.raw(1) };

  describe.each([
    ['a log', match.plain, 'match.log', PASTINGS],
    ['a log beside the events', match.all, 'match.log', PASTINGS],
    ['a live log', live.plain, 'match.log', PASTINGS],
    ['an extracted text', extracted, rawName(1), PASTINGS],
    ['a journal', { journal }, 'journal', PASTINGS],
    ['a password', match.plain, 'password.txt', RETYPINGS],
    [
      'an indented receipt',
      { receipt: JSON.stringify(match.receipt('white'), null, 2) },
      'receipt',
      RETYPINGS,
    ],
  ])('%s', async (_name, files, name, changes) => {
    const clean = await essence(files);

    it.each(Object.entries(changes))('verifies the same with %s', async (_change, change) => {
      expect(clean.failure).toBeNull();
      expect(await essence({ ...files, [name]: change(files[name]) })).toEqual(clean);
    });
  });

  const rename = (files, naming) =>
    Object.fromEntries(Object.entries(files).map(([name, content], index) => [naming(name, index), content]));
  const texts = (naming) => Object.fromEntries([3, 1, 2].map((game) => [naming(game), match.raw(game)]));
  const { log } = match;

  it.each([
    ['second downloads', rename(match.plain, (name) => name.replace('.', ' (1).'))],
    ['every file twice', { ...match.plain, ...rename(match.plain, (name) => `copy of ${name}`) }],
    ['names that say nothing', rename(match.plain, (_name, index) => `file${index}`)],
    [
      'archives under each other’s names',
      { ...match.plain, [zipName(1)]: match.archives[zipName(2)], [zipName(2)]: match.archives[zipName(1)] },
    ],
    ['extracted texts and no password', { log, ...texts(rawName) }],
    ['extracted texts beside locked archives', { log, ...match.archives, ...texts(rawName) }],
    ['extracted texts, renamed', { log, ...texts((game) => `${game * 7}.txt`) }],
    ['a password with spaces round it', { log, ...match.archives }, { password: ` \u00a0${PASSWORD}\t\n` }],
    [
      'unrelated files',
      {
        ...match.plain,
        'match.mat': '; [Site "x"]',
        'a.json': '{"a":1}',
        'a.png': Uint8Array.of(137, 80, 0),
        empty: '',
        [`._${zipName(1)}`]: 'macOS',
      },
    ],
  ])('gives the same from %s', async (_name, files, options = {}) => {
    expect(await essence(files, options)).toEqual(await essence(match.plain));
  });

  it('blames nobody for sequences that a spreadsheet has rewritten', async () => {
    const files = { ...match.all, [rawName(1)]: match.raw(1).replaceAll('\t', ';') };
    await expect(verifyFiles(files)).rejects.toMatchObject({
      code: 'malformed',
      message: expect.stringContaining('not a throw'),
    });
  });

  it('says what it took each file for', async () => {
    const { files } = await verifyFiles({
      ...match.all,
      raw: match.raw(1),
      'photos.zip': await zipOf({ a: 'a' }, {}),
    });
    const kinds = 'archive archive archive log password record receipt receipt sequences ignored';
    expect(files.map(({ kind }) => kind).join(' ')).toBe(kinds);
  });
});

describe('limits', async () => {
  const { fileBytes, archiveBytes, textBytes, files, jsonDepth, signedHeads } = INPUT_LIMITS;
  const zeros = (length) => new Uint8Array(length);
  const bomb = await zipOf({ [rawName(1)]: zeros(16 * 1024 * 1024) }, { password: PASSWORD });
  const many = (count, content) => Object.fromEntries(Array.from({ length: count }, (_, n) => [n, content]));
  const deep = JSON.parse(`${'['.repeat(jsonDepth)}${']'.repeat(jsonDepth)}`);
  const heads = Array.from({ length: signedHeads + 1 }, (_, n) => ({ ...match.record.heads[0], seq: n + 1 }));

  it.each([
    ['a large file', { file: zeros(fileBytes + 1) }, '64 MiB for a file'],
    ['a large sum of files', many(5, zeros(fileBytes)), '192 MiB in all'],
    ['many files', many(files + 1, ''), '1000 files'],
    ['a large archive', { [zipName(1)]: zeros(archiveBytes + 1) }, 'for an archive'],
    ['a ZIP bomb', { ...match.plain, [zipName(1)]: bomb }, 'for an archive'],
    ['a large log', { log: match.log.padEnd(textBytes + 1) }, '4 MiB for a text'],
    [
      'a log of many games',
      { log: match.log.replace(/^(?=\[Game 1 )/m, '[Game 9 ""]\n'.repeat(INPUT_LIMITS.games)) },
      '500 games',
    ],
    ['a text of many logs', { log: '[Match "1"]\n'.repeat(100_000) }, '500 logs'],
    ['deep JSON', { record: { ...match.record, deep } }, '16 levels'],
    ['many signatures', { record: { ...match.record, heads } }, '2000 signatures'],
  ])('%s is refused', async (_name, input, limit) => {
    await expect(verifyFiles(input)).rejects.toMatchObject({
      code: 'too-large',
      message: expect.stringContaining(limit),
    });
  });

  it('a ZIP bomb that understates its size is not unpacked', async () => {
    const liar = Buffer.from(bomb);
    const size = Buffer.alloc(4);
    size.writeUInt32LE(16 * 1024 * 1024);
    for (let at = liar.indexOf(size); at >= 0; at = liar.indexOf(size, at + 1)) liar.writeUInt32LE(8000, at);
    await expect(verifyFiles({ ...match.plain, [zipName(1)]: liar })).rejects.toMatchObject({
      code: 'malformed',
    });
  });
});

/** No editor makes one number into another, so in a well-formed event with no free text that is a forgery. */
function isPlainChange(path, value, receipt) {
  const before = path.reduce((inner, key) => inner[key], receipt);
  return typeof value === 'number' && typeof before === 'number' && value !== before && path[1] > 1;
}

describe('a seeded fuzz run', () => {
  const WORDS = [
    'white',
    'black',
    '0',
    '7',
    '99999999999',
    '-1',
    'null',
    '[]',
    '{}',
    '"',
    '\\',
    '\n',
    ':',
    '25/0',
    '6:6',
  ];
  const edits = fc.array(
    fc.record({
      at: fc.integer({ min: 0, max: 2 ** 20 }),
      // The start of a file holds its structure.
      nearStart: fc.boolean(),
      cut: fc.oneof(fc.nat(3), fc.nat(200)),
      put: fc.oneof(fc.constantFrom(...WORDS).map(bytesOf), fc.uint8Array({ maxLength: 4 })),
    }),
    { minLength: 1, maxLength: 3 },
  );
  const mutate = (bytes, { at, nearStart, cut, put }) => {
    const start = at % Math.min(bytes.length + 1, nearStart ? 300 : Number.POSITIVE_INFINITY);
    return Buffer.concat([bytes.subarray(0, start), put, bytes.subarray(start + cut)]);
  };

  /** Anything else that is thrown is a crash. */
  async function verdictOrCode(files) {
    try {
      return (await verifyFiles(files)).verdict;
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      return error.code;
    }
  }
  const OUTCOMES = ['consistent', 'failed', ...Object.keys(MESSAGES.input)];
  const bare = match.log.replace('[Format "1"]', '');
  const texts = { [rawName(1)]: match.raw(1), [rawName(2)]: match.raw(2), [rawName(3)]: match.raw(3) };

  it.each([
    ['a log', { log: match.log, ...texts }, 'log', 150],
    ['a bare log', { log: bare, ...texts }, 'log', 150],
    ['a live log', { log: live.log }, 'log', 100],
    ['a journal', { journal }, 'journal', 200],
    ['an extracted text', { log: bare, ...texts }, rawName(1), 100],
    [
      'an archive',
      { log: match.log, ...texts, [zipName(1)]: match.archives[zipName(1)], password: PASSWORD },
      zipName(1),
      60,
    ],
  ])('of %s finds no crash or hang', async (_name, files, name, numRuns) => {
    const property = fc.asyncProperty(edits, async (changes) => {
      expect(OUTCOMES).toContain(
        await verdictOrCode({ ...files, [name]: changes.reduce(mutate, bytesOf(files[name])) }),
      );
    });
    await fc.assert(property, { numRuns });
  });

  const paths = (value, path = []) =>
    typeof value === 'object' && value !== null
      ? Object.keys(value).flatMap((key) => [[...path, key], ...paths(value[key], [...path, key])])
      : [];

  it.each([
    ['classic', match.receipt('white', 22)],
    ['live', live.receipt('black', 22)],
  ])(
    'of the fields of a %s receipt finds no crash, and no changed event that passes',
    async (_name, receipt) => {
      const values = fc.oneof(
        fc.constantFrom(undefined, 0, 1, 2, 1e15, 'black', 'match-ended', 'f'.repeat(64)),
        fc.jsonValue(),
      );
      const property = fc.asyncProperty(fc.constantFrom(...paths(receipt)), values, async (path, value) => {
        const changed = structuredClone(receipt);
        path.slice(0, -1).reduce((inner, key) => inner[key], changed)[path.at(-1)] = value;
        const outcome = await verdictOrCode({ changed });
        expect(OUTCOMES).toContain(outcome);
        if (path[0] === 'events' && path.length > 1 && JSON.stringify(changed) !== JSON.stringify(receipt))
          expect(['failed', 'altered-event']).toContain(outcome);
        if (
          path[0] === 'events' &&
          path.length > 1 &&
          isPlainChange(path, value, receipt) &&
          chainedEventSchema.safeParse(changed.events[path[1]]).success
        )
          expect(outcome).toBe('failed');
      });
      await fc.assert(property, { numRuns: 200 });
    },
  );
});
