// `failed` accuses somebody, so no damage on the way may bring it. Nor may damage let a changed die pass.
// For a long run: DAMAGE_RUNS=5000 npx vitest run test/unit/verify/damage.test.ts --testTimeout 0

import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { makeShotFile } from '../../../src/formats/shot-file.js';
import { opponentOf } from '../../../src/game/rules/index.js';
import { InputError } from '../../../src/verify/index.js';
import { CARRIERS, carried, damaged, HARMLESS, journeys, mailWith } from '../../support/damage.js';
import { bare } from '../../support/edited-texts.js';
import {
  afterTurns,
  MatchFiles,
  playJournal,
  rawName,
  resignGame,
  verifyFiles,
  zipName,
  zipOf,
} from '../../support/match-files.js';
import { PASSWORD, randomStrategy, seededSequence } from '../../support/simulation.js';

const numRuns = Number(process.env.DAMAGE_RUNS ?? 60);

const NO_CUBE = randomStrategy(1, { doubles: 0 });

/** Short, with every kind of line, and a name that little leaves as it is. */
async function script(simulation) {
  await simulation.act({ type: 'player-joined', black: { name: `Zoë "*Б*" O'Neil-Li`, bot: false } });
  await simulation.playUntil(afterTurns(2), NO_CUBE);
  await simulation.must('white', { type: 'offer-resignation', value: 1 });
  await simulation.must('black', { type: 'decline-resignation' });
  await simulation.playUntil(afterTurns(10), NO_CUBE);
  const { turn } = simulation.state.table;
  await simulation.must(turn, { type: 'double' });
  await simulation.must(opponentOf(turn), { type: 'take' });
  await resignGame(await simulation.playUntil(afterTurns(14), NO_CUBE), 'white');
  await simulation.playUntil(afterTurns(12), NO_CUBE);
  await simulation.must('black', { type: 'resign-match' });
}
const classic = await MatchFiles.play({ length: 9, script });
const live = await MatchFiles.play({ length: 9, dice: 'live', script });
const sequences = { [rawName(1)]: classic.raw(1), [rawName(2)]: classic.raw(2) };
const { journal: plainJournal } = await playJournal({ variant: 'long-nardy' });
const { journal } = await playJournal({ text: ` it's  my *lucky* day... - да` });

const TEXTS = [
  ['a log', classic.log, sequences],
  ['a live log', live.log, {}],
  ['a bare log', bare(classic.log), sequences],
  ['a log beside the record', classic.log, { ...sequences, record: classic.record }],
  ['a journal', journal, {}],
  ['a journal without a text', plainJournal, {}],
  ['a journal of bare dice', bare(journal).replace(/^(\d+\. \d:\d(?: who starts)?).*/gm, '$1'), {}],
].map(([name, text, others]) => ({ name, text, others }));

/** The verdict, or the error that stands in its place. */
async function outcomeOf(files, options) {
  try {
    return (await verifyFiles(files, options)).verdict;
  } catch (error) {
    if (error instanceof InputError) return error;
    throw error;
  }
}

const other = (die) => String((Number(die) % 6) + 1);

/** Changes one die of one roll. The draw of a live game is written without a colon. */
function withDieChanged(text, n) {
  const dice = [...text.matchAll(/(?<=^\d+\. (?:\w+ )?(?:\d:)?|^who starts: white )\d/gm)];
  const { index, 0: die } = dice[n % dice.length];
  return text.slice(0, index) + other(die) + text.slice(index + 1);
}

describe.each(TEXTS)('$name', ({ text, others }) => {
  const outcomesOf = (change) =>
    Promise.all(
      [text, withDieChanged(text, 11)].map((either) => outcomeOf({ ...others, ...change(either) })),
    );
  const isWhole = /Format/.test(text);

  // Only a text that says where it ends can tell its own rolls from a remark about one.
  const harmless = Object.entries(HARMLESS).filter(
    ([name]) => isWhole || !/remarks|lost its numbers/.test(name),
  );
  it.each([
    ...harmless.map(([name, change]) => [name, (either) => ({ copy: change(either, 3) })]),
    ...Object.keys(CARRIERS).map((name) => [name, (either) => carried(name, either)]),
  ])('keeps its verdict through %s, and a changed die fails', async (_name, change) => {
    expect(await outcomesOf(change)).toEqual(['consistent', 'failed']);
  });

  it('that lacks a roll is not failed, and does not pass as whole', async () => {
    const lines = text.split('\n');
    const rolls = lines.flatMap((line, at) => (/^(\d+\.|who starts|share)/.test(line) ? at : []));
    for (const at of [...rolls.slice(0, 9), rolls.at(-1)]) {
      const outcome = await outcomeOf({ ...others, copy: lines.toSpliced(at, 1).join('\n') });
      const isShorter = !isWhole && at === rolls.at(-1);
      expect(outcome.code ?? outcome, lines[at]).toMatch(
        isShorter ? 'consistent' : /missing-lines|incomplete/,
      );
    }
  });

  it('is never failed for any damage, and with a changed die never passes @soak', async () => {
    const property = fc.asyncProperty(journeys, fc.noBias(fc.nat(999)), async (journey, n) => {
      const [honest, forged] = [text, withDieChanged(text, n)].map((either) => damaged(either, journey));
      const check = (copy) =>
        verifyFiles({ ...others, ...carried(journey.carrier, copy) }).catch((error) => error);
      const isUsed = ({ files }) => files.at(-1).kind !== 'ignored';
      const report = await check(honest);
      if (report instanceof Error) expect(report).toBeInstanceOf(InputError);
      else expect(report.failure, honest).toBeNull();
      // The damage may have taken the changed die away.
      if (forged === honest) return;
      const verdict = await check(forged);
      if (verdict instanceof Error) expect(verdict).toBeInstanceOf(InputError);
      else if (isUsed(verdict)) expect(verdict.verdict, forged).toBe('failed');
      else expect(forged.match(/\d:\d /g)?.length ?? 0, forged).toBeLessThan(10);
    });
    await fc.assert(property, { numRuns });
  });
});

it.each(Array.from({ length: 8 }, (_, n) => n))('a chat export of style %i is read through', async (n) => {
  const copy = (text) => HARMLESS['a chat export'](text, n);
  expect(await outcomeOf({ copy: copy(journal) })).toBe('consistent');
  expect(await outcomeOf({ ...sequences, copy: copy(withDieChanged(classic.log, 9)) })).toBe('failed');
});

describe('damage that allows no verdict is named, with its line', () => {
  const lineOf = (text, start) => text.split('\n').findIndex((line) => line.startsWith(start)) + 1;
  const spaced = async (text) => (await playJournal({ text })).journal.replaceAll('\\u0020', ' ');

  it.each([
    ['unread-line', '5. ', (log) => log.replace(/^(5\. \w+ \d):/m, '$1;')],
    ['wrapped-line', '5. ', (log) => log.replace(/^5\. .*/m, '$&\n1/3')],
    ['repeated-line', '6. ', (log) => log.replace(/^6\. /m, '1. ')],
    ['missing-lines', '5. ', (log) => log.replace(/^5\. .*\n/m, '')],
    ['cut-off', '5. ', (log) => log.slice(0, log.search(/^6\. /m))],
    ['altered-name', '[Black', (log) => log.replace('ë', '?')],
    ['headless', 'who starts', (log) => log.replaceAll('"', "'")],
    ['incomplete', '[Match', (log) => log.replace(/^\[Cube.*/m, '')],
  ])('%s', async (code, start, change) => {
    const files = { ...sequences, record: classic.record, copy: change(classic.log) };
    expect(await outcomeOf(files)).toMatchObject({
      code,
      values: { file: 'copy', line: lineOf(classic.log, start) },
    });
  });

  it('a Text whose spaces were collapsed, in a journal that did not guard them', async () => {
    const text = await spaced('my  day');
    expect(await outcomeOf({ text })).toBe('consistent');
    expect(await outcomeOf({ text: text.replace('  ', ' ') })).toMatchObject({
      code: 'altered-text',
      values: { line: 3 },
    });
  });
});

describe('a game cannot hide from the check', () => {
  const forged = withDieChanged(classic.log, 20);
  const short = bare(classic.log).replace(/^4\. [\s\S]*/m, '');
  const receipt = JSON.stringify(classic.receipt('white'));

  it.each([
    ['behind a shorter bare log', { ...sequences, short, longer: bare(forged) }, 'failed'],
    ['after a receipt in the same text', { text: `${receipt}\n${forged}` }, { code: 'malformed' }],
    [
      'past the 10,000th character of a line',
      { text: withDieChanged(journal, 99).replace(/^9\. /m, `${'-'.repeat(10_000)} 9. `) },
      'failed',
    ],
    [
      'in an attachment of a mail',
      { ...sequences, 'a.eml': mailWith({ 'a.txt': forged }, classic.log) },
      'failed',
    ],
    [
      'as one more turn after the result',
      { ...sequences, log: `${classic.log}13. white 6:6 24/18\n` },
      { code: 'cut-off' },
    ],
    [
      'in a second log with no Match tag',
      { ...sequences, text: classic.log + forged.slice(5) },
      { code: 'malformed' },
    ],
    [
      'in a second journal with no Fingerprint',
      { text: journal + plainJournal.slice(5) },
      { code: 'malformed' },
    ],
    [
      'under a second Result tag',
      { ...sequences, log: classic.log.replace('\n\n', '\n[Result "9-0, white wins, score"]\n') },
      { code: 'unread-line' },
    ],
  ])('%s', async (_name, files, outcome) => {
    expect({ outcome: await outcomeOf(files) }).toMatchObject({ outcome });
  });

  it('nor spoil it by a name that reads like a journal', async () => {
    const log = classic.log.replace('"Ann"', '"Fingerprint: Seed: 1. 3:1"');
    expect(await outcomeOf({ ...sequences, log })).toBe('consistent');
  });
});

describe('a receipt', () => {
  const receipt = classic.receipt('white', classic.find('played', 3).seq);
  const { seq } = classic.find('thrown');
  const forged = structuredClone(receipt);
  forged.events[seq - 1].dice[0] = Number(other(forged.events[seq - 1].dice[0]));

  it('is never failed for any damage, and with a changed die never passes @soak', async () => {
    const property = fc.asyncProperty(journeys, fc.constantFrom(0, 2), async (journey, indent) => {
      const [honest, changed] = await Promise.all(
        [receipt, forged].map((json) =>
          outcomeOf(carried(journey.carrier, damaged(JSON.stringify(json, null, indent), journey))),
        ),
      );
      expect(honest).not.toBe('failed');
      expect(changed).not.toBe('consistent');
    });
    await fc.assert(property, { numRuns });
  });

  it.each(['UTF-16', 'a quoted-printable mail', 'an attachment'])('proves as much in %s', async (carrier) => {
    const match = await MatchFiles.play({
      script: async (sim) => (await sim.playUntil(afterTurns(2))).must('white', { type: 'resign-match' }),
    });
    expect(await outcomeOf(carried(carrier, JSON.stringify(match.receipt('white'))))).toBe('proved');
  });

  it.each([
    ['a die that does not exist', { dice: [7, 1] }],
    ['a lost field', { seat: undefined }],
    ['a hash that is cut short', { hash: 'abc' }],
  ])('or a record with %s in an event is damaged, and accuses nobody', async (_name, fields) => {
    for (const json of [receipt, classic.record]) {
      const copy = { ...json, events: json.events.with(seq - 1, { ...json.events[seq - 1], ...fields }) };
      expect(await outcomeOf({ copy })).toMatchObject({ code: 'altered-event', values: { seq } });
    }
  });

  it.each(['classic', 'sealed'])('with a byte changed in its %s archive accuses nobody', async (dice) => {
    const script = async (sim) =>
      (await sim.playUntil(afterTurns(1))).must('white', { type: 'resign-match' });
    const whole = (await MatchFiles.play({ dice, script })).receipt('white');
    const [page] = whole.games;
    const bytes = Buffer.from(page.archive.base64, 'base64');
    // The signature, the date, the content and the directory.
    for (const at of [0, 11, 4000, bytes.length - 60, bytes.length - 8]) {
      const base64 = bytes.map((byte, place) => (place === at ? byte ^ 1 : byte)).toString('base64');
      const copy = { ...whole, games: [{ ...page, archive: { ...page.archive, base64 } }] };
      expect(await outcomeOf({ copy })).toMatchObject({ values: { causeCode: 'damaged-receipt', game: 1 } });
    }
  });

  it('names the event whose name was retyped', async () => {
    const copy = JSON.stringify(receipt).normalize('NFD');
    expect(await outcomeOf({ copy })).toMatchObject({ code: 'altered-event', values: { seq: 2 } });
  });
});

describe.each([
  ['a log', { 'match.log': classic.log, 'password.txt': PASSWORD }],
  ['a record', { record: classic.record }],
])('an archive beside %s', async (_name, beside) => {
  const [name, bytes] = [zipName(1), classic.archives[zipName(1)]];
  const text = { [rawName(1)]: classic.raw(1) };
  const sidecar = { [`__MACOSX/._${rawName(1)}`]: 'macOS' };
  const strangers = makeShotFile({ white: seededSequence('x'), black: seededSequence('y') });
  const elsewhere = { password: 'of another match', level: 0 };
  const second = { [zipName(2)]: classic.archives[zipName(2)] };

  it.each([
    ['wrapped in a ZIP of the same name', { [name]: await zipOf({ [name]: bytes }, {}) }, 'consistent'],
    [
      'in a packed folder',
      { 'a.zip': await zipOf({ [`a/${name}`]: bytes, [`__MACOSX/a/._${name}`]: 'x' }, {}) },
      'consistent',
    ],
    [
      'in a ZIP in a mail',
      { 'a.eml': mailWith({ 'a.zip': await zipOf({ [name]: bytes }, {}) }) },
      'consistent',
    ],
    ['packed again by macOS', { [name]: await zipOf({ ...text, ...sidecar }, {}) }, 'repacked-archive'],
    [
      'packed again under ZipCrypto',
      { [name]: await zipOf(text, { password: PASSWORD, zipCrypto: true }) },
      'repacked-archive',
    ],
    ['cut short', { [name]: bytes.slice(0, 4000) }, 'malformed'],
    [
      'with a byte changed',
      { [name]: bytes.map((byte, at) => (at === 4000 ? byte ^ 1 : byte)) },
      'malformed',
    ],
    ['that is an error page', { [name]: '<html>502 Bad Gateway</html>' }, 'malformed'],
    [
      'of another match',
      { [name]: await zipOf({ [rawName(1).replace('17', '18')]: strangers }, elsewhere) },
      'several-matches',
    ],
    [
      "of another server's match of this number",
      { [name]: await zipOf({ [rawName(1)]: strangers }, elsewhere) },
      'foreign-archive',
    ],
    [
      'of a later game there',
      { [name]: bytes, [zipName(3)]: await zipOf({ [rawName(3)]: strangers }, elsewhere) },
      'foreign-shots',
    ],
    ['extracted, and cut short', { [rawName(1)]: classic.raw(1).slice(0, 6002) }, 'altered-sequences'],
    [
      'of a game that this match has lost',
      { [name]: bytes, [zipName(3)]: await zipOf({ [rawName(3)]: strangers }) },
      'failed',
    ],
  ])('%s', async (_what, files, expected) => {
    const outcome = await outcomeOf({ ...beside, ...second, ...files });
    expect(outcome.code ?? outcome).toBe(expected);
  });
});

it("sequences of another server's match are no accusation", async () => {
  const text = makeShotFile({ white: seededSequence('x'), black: seededSequence('y') });
  const files = { ...classic.archives, record: classic.record, [rawName(1)]: text };
  expect(await outcomeOf(files)).toMatchObject({ code: 'foreign-shots' });
});

it('a whole folder is read from one mail', async () => {
  expect(await verifyFiles({ 'a.eml': mailWith(classic.plain) })).toMatchObject({
    verdict: 'consistent',
    files: [{ name: 'a.eml', kind: 'archive' }],
  });
});

it.each([
  [
    'a log in Windows-1252',
    { 'match.log': Buffer.from(live.log, 'latin1'), record: live.record },
    'not-utf8',
  ],
  ['the same under any name', { copy: Buffer.from(live.log, 'latin1') }, 'not-utf8'],
  ['UTF-16 without its mark', { copy: Buffer.from(plainJournal, 'utf16le') }, 'not-utf8'],
  ['a web page', { 'a.html': `<pre>${journal}</pre>` }, 'document'],
  ['a mail in HTML alone', { 'a.eml': `Content-Type: text/html\n\n<pre>${journal}</pre>` }, 'document'],
  ["a word processor's file", { 'a.docx': await zipOf({ 'word/document.xml': journal }, {}) }, 'document'],
  ['a receipt among other text', { chat: `Here: ${JSON.stringify(live.receipt('white'))}` }, 'not-json'],
])('%s is refused with its cause', async (_name, files, causeCode) => {
  expect(await outcomeOf(files)).toMatchObject({ code: 'malformed', values: { causeCode } });
});

it('a password is not looked for among other words', async () => {
  const files = { ...classic.plain, 'password.txt': `It is ${PASSWORD}.` };
  expect(await outcomeOf(files)).toMatchObject({ code: 'missing-password' });
});

describe.each([
  ['without dashes', PASSWORD.replaceAll('-', '')],
  ['with spaces', PASSWORD.replaceAll('-', ' ')],
  ['in capitals, with long dashes', PASSWORD.toUpperCase().replaceAll('-', ' – ')],
])('the password %s', (_name, password) => {
  it('is accepted, typed or in a file', async () => {
    expect(await outcomeOf({ ...classic.archives, record: classic.record }, { password })).toBe('consistent');
    expect(await outcomeOf({ ...classic.plain, 'password.txt': `${password}\n` })).toBe('consistent');
  });
});
