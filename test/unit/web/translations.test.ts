import { createTranslator } from 'use-intl/core';
import { describe, expect, it, vi } from 'vitest';
import { auditText } from '../../../src/api/audit-wording/phrase.js';
import { MESSAGES } from '../../../src/verify/index.js';
import { verifierText } from '../../../src/web/report/messages.js';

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
