import { useMemo } from 'react';
import { createTranslator } from 'use-intl/core';
import type { Catalogue, Language, Messages } from '../platform/translate.js';
import { usePreferences } from './preferences.js';

export { defineText } from '../platform/translate.js';

export type Translator<English extends Messages> = ReturnType<typeof createTranslator<English>>;

/** The type of `t` for a catalogue, for functions that are handed one. */
export type TextOf<Of extends { en: Messages }> = Translator<Of['en']>;

export function useLanguage(): Language {
  return usePreferences(({ language }) => language);
}

/** Formats as `translate` does, with typed arguments and with tags for React. */
export function useText<English extends Messages>(catalogue: Catalogue<English>): Translator<English> {
  const language = useLanguage();
  return useMemo(
    () => createTranslator<English>({ locale: language, messages: catalogue[language] as English }),
    [catalogue, language],
  );
}
