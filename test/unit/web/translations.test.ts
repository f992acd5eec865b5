import { createTranslator } from 'use-intl/core';
import { describe, expect, it, vi } from 'vitest';
import { auditText } from '../../../src/api/audit-wording/phrase.js';
import { readMatch } from '../../../src/engine/review/index.js';
import { MESSAGES } from '../../../src/verify/index.js';
import { translateMessage, verifierText } from '../../../src/web/report/messages.js';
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
