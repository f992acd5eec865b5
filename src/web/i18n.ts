import { useMemo } from 'react';
import { createTranslator } from 'use-intl/core';
import { type Language, usePreferences } from './preferences.js';

type Messages = Record<string, string>;

/** One feature's ICU messages. The English ones give the keys and their arguments a type. */
export interface Catalogue<English extends Messages> {
  readonly en: English;
  readonly ru: Record<keyof English, string>;
}

export type Translator<English extends Messages> = ReturnType<typeof createTranslator<English>>;

/** The type of `t` for a catalogue, for functions that are handed one. */
export type TextOf<Of extends { en: Messages }> = Translator<Of['en']>;

export function defineText<const English extends Messages>(
  en: English,
  ru: NoInfer<Record<keyof English, string>>,
): Catalogue<English> {
  return { en, ru };
}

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
