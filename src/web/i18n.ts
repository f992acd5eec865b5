import { useMemo } from 'react';
import { createTranslator } from 'use-intl/core';
import type { Catalogue, Language, Messages } from '../platform/translate.js';
import { usePreferences } from './preferences.js';

export { defineText } from '../platform/translate.js';

export type Translator<English extends Messages> = ReturnType<typeof createTranslator<English>>;

/** The type of `t` for a catalogue, for functions that are handed one. */
export type TextOf<Of extends { en: Messages }> = Translator<Of['en']>;

/** Formats as `translate` does, with typed arguments and with tags for React. */
export function translator<English extends Messages>(
  catalogue: Catalogue<English>,
  language: Language,
): Translator<English> {
  return createTranslator<English>({ locale: language, messages: catalogue[language] as English });
}

export function useLanguage(): Language {
  return usePreferences(({ language }) => language);
}

export function useText<English extends Messages>(catalogue: Catalogue<English>): Translator<English> {
  const language = useLanguage();
  return useMemo(() => translator(catalogue, language), [catalogue, language]);
}
