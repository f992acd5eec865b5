// The audit answers in English, and with each text the phrases that it was made of, for pages to translate.
import { EVENT_PHRASES } from './events.js';
import { FINDING_PHRASES } from './findings.js';
import { REFUSAL_PHRASES, RULING_PHRASES } from './rulings.js';

export const LANGUAGES = ['en', 'ru'] as const;
export type Language = (typeof LANGUAGES)[number];

/** In the order of `LANGUAGES`. `{name}` stands for a value, and `{#name}` for the phrase that a value names. */
export const PHRASES = { ...EVENT_PHRASES, ...FINDING_PHRASES, ...RULING_PHRASES, ...REFUSAL_PHRASES };

export type PhraseCode = keyof typeof PHRASES;

export interface Phrase {
  readonly code: PhraseCode;
  readonly values?: Readonly<Record<string, string | number>>;
}

const LONGEST_VALUE = 500;

/** Text from a damaged row or a player's file, made fit for the database and for a terminal. */
export function printable(text: string): string {
  const cut = text.length > LONGEST_VALUE ? `${text.slice(0, LONGEST_VALUE)}…` : text;
  return cut.replace(/[\p{Cc}\p{Cs}\p{Bidi_Control}]/gu, '\ufffd');
}

export function phrase(code: PhraseCode, values?: Phrase['values']): Phrase {
  if (!values) return { code };
  const fit = Object.entries(values).map(([name, value]) => [
    name,
    typeof value === 'string' ? printable(value) : value,
  ]);
  return { code, values: Object.fromEntries(fit) };
}

export function isPhraseCode(code: string): code is PhraseCode {
  return Object.hasOwn(PHRASES, code);
}

/** Several phrases make one text, with commas between them. */
export function say(phrases: Phrase | readonly Phrase[], language: Language = 'en'): string {
  const sayOne = ({ code, values = {} }: Phrase): string =>
    PHRASES[code][language === 'en' ? 0 : 1].replace(/\{(#?)(\w+)\}/g, (_, isCode, name) => {
      const value = String(values[name]);
      return isCode && isPhraseCode(value) ? sayOne({ code: value }) : value;
    });
  return [phrases].flat().map(sayOne).join(', ');
}
