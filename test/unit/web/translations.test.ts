import { createTranslator } from 'use-intl/core';
import { describe, expect, it, vi } from 'vitest';
import { auditText } from '../../../src/api/audit-wording/phrase.js';
import { readMatch } from '../../../src/engine/review/index.js';
import { MESSAGES } from '../../../src/verify/index.js';
import { translateMessage, verifierText } from '../../../src/web/report/messages.js';
import { describeDuration } from '../../../src/web/ui/duration.js';
import { playJournal, verifyFiles } from '../../support/match-files.js';

// The catalogues import the preferences, which ask the browser for its language.
vi.hoisted(() => vi.stubGlobal('navigator', { language: 'en' }));

const modules = import.meta.glob('../../../src/web/**/*text.ts', { eager: true });
const catalogues = [
  ['the audit', auditText],
  ...Object.values(modules)
    .flatMap(Object.entries)
    .filter(([, value]) => value.en && value.ru),
  ...Object.keys(MESSAGES).map((kind) => [`the verifier's ${kind}`, verifierText(kind)]),
];

describe.each(catalogues)('%s', (_, catalogue) => {
  it.each(['en', 'ru'])(
    'has every message in %s, well formed, needing no value that English does not',
    (locale) => {
      expect(Object.keys(catalogue[locale]).sort()).toEqual(Object.keys(catalogue.en).sort());
      const faults = [];
      const t = createTranslator({
        locale,
        messages: catalogue[locale],
        onError: ({ message }) => faults.push(message),
      });
      for (const [key, english] of Object.entries(catalogue.en)) {
        const values = [...english.matchAll(/\{(\w+)[,}]/g)].map(([, name]) => [name, 2]);
        const tags = [...english.matchAll(/<(\w+)>/g)].map(([, name]) => [name, (text) => text]);
        t.markup(key, Object.fromEntries([...values, ...tags]));
      }
      expect(faults).toEqual([]);
    },
  );
});

const JARGON =
  /\b(hash|sha-?256|hmac|hex\b|commit|sequence|checkpoint|signature|signing key|seed\b|randomness|nonce|scheme|client|session|socket|payload)|(?<!\p{L})(х[еэ]ш|обязательств|последовательност|контрольн\S+ точ|подпис[ьи](?!\p{L})|зерн|шестнадцатер|схем|клиент|сеанс)/iu;
// Nardy players say зары and куш, and nobody counts a day in minutes.
const NOT_PLAYERS_WORDS =
  /(?<!\p{L})(кост(ь|и|ей|ям|ях)|кубик|дубл|уч[её]тн\S+ запис|# (min|мин)(?!\p{L}))/iu;

// What a reader sees only after asking for the details, or for a check with other tools.
const DEEPER = {
  questionText: ['toolsExample', 'seed', 'badSeed', 'stepKey', 'stepKeyWithText', 'stepFirstRoll'],
  logText: ['checkpoint', 'checkpointMeans'],
  offlineText: ['seed', 'revealedSeed'],
  reportText: ['seed'],
};

/** Each message of the players' pages as a reader sees it, without the names of its values. */
const playersTexts = [
  ...Object.entries(modules)
    .filter(([path]) => !path.includes('/admin/'))
    .flatMap(([, module]) => Object.entries(module))
    .filter(([, value]) => value.en && value.ru),
  ...['summary', 'limits', 'missing', 'warning', 'failure', 'input'].map((kind) => [
    kind,
    verifierText(kind),
  ]),
].flatMap(([name, { en, ru }]) =>
  [...Object.entries(en), ...Object.entries(ru)].map(([key, text]) => ({
    name,
    key,
    text: text.replace(/\{\w+/g, ''),
  })),
);

it('keeps jargon out of what a player reads first', () => {
  expect(playersTexts.length).toBeGreaterThan(1000);
  const first = playersTexts.filter(({ name, key }) => !DEEPER[name]?.includes(key));
  expect(first.filter(({ text }) => JARGON.test(text))).toEqual([]);
});

it('uses the words that players use', () => {
  expect(playersTexts.filter(({ text }) => NOT_PLAYERS_WORDS.test(text))).toEqual([]);
});

it.each([
  [20, '20 seconds', '20 секунд'],
  [60, 'one minute', '1 минута'],
  [5400, '90 minutes', '90 минут'],
  [7200, '2 hours', '2 часа'],
  [86_400, 'one day', '1 день'],
  [5 * 86_400, '5 days', '5 дней'],
])('says %d seconds as people do', (seconds, english, russian) => {
  expect([describeDuration(seconds, 'en'), describeDuration(seconds, 'ru')]).toEqual([english, russian]);
});

const { journal } = await playJournal();
const illegal = journal.replace(/^(5\. \S+ \w+) .*/m, '$1 24/1');

it.each([
  [{ файл: Uint8Array.of(0xc0, 0xed, 0xff) }, 'файл не читается: у него не та кодировка.'],
  [
    Object.fromEntries(Array.from({ length: 1001 }, (_, n) => [n, ''])),
    'Всё вместе: превышен предел, 1000 файлов.',
  ],
  [{ файл: journal.replace(/^1\. [\s\S]*/m, '') }, 'должно быть: броски партии.'],
])('the cause of a refusal is Russian too: %#', async (files, sentence) => {
  const error = await verifyFiles(files).catch((refusal) => refusal);
  expect(translateMessage('input', error, 'ru')).toContain(sentence);
  expect(translateMessage('input', error, 'en')).toBe(error.message);
});

it('the rule that a move breaks is Russian, in a verdict and in a review', async () => {
  const { failure } = await verifyFiles({ illegal });
  const rule = translateMessage('phrase', failure.phrases.detail, 'ru');
  expect([failure.phrases.detail.code, rule]).toEqual([
    'no-such-die',
    'такого числа не выпало или оно уже сыграно',
  ]);
  const error = await Promise.resolve(illegal)
    .then(readMatch)
    .catch((refusal) => refusal);
  expect(translateMessage('phrase', error.phrase, 'ru')).toContain(`24/1» (${rule})`);
});
