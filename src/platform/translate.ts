// All translated text is an ICU message with a code, in a catalogue that has it in English and Russian.
import { IntlMessageFormat } from 'intl-messageformat';

export const LANGUAGES = ['en', 'ru'] as const;
export type Language = (typeof LANGUAGES)[number];

export type Messages = Readonly<Record<string, string>>;

/** One feature's messages. The English ones give the codes and their arguments a type. */
export interface Catalogue<English extends Messages = Messages> {
  readonly en: English;
  readonly ru: Readonly<Record<keyof English, string>>;
}

/** A message as plain data, which can be sent or stored, and translated by whoever shows it. */
export interface Phrase<Code extends string = string> {
  readonly code: Code;
  readonly values?: Readonly<Record<string, string | number>>;
}

export function defineText<const English extends Messages>(
  en: English,
  ru: NoInfer<Record<keyof English, string>>,
): Catalogue<English> {
  return { en, ru };
}

export function isCodeIn<English extends Messages>(
  { en }: Pick<Catalogue<English>, 'en'>,
  code: string,
): code is keyof English & string {
  return Object.hasOwn(en, code);
}

const formats = new Map<string, IntlMessageFormat>();

/** A code that the catalogue lacks, as from a damaged row or a newer server, is shown as it is. */
export function translate(
  catalogue: Pick<Catalogue, 'en'> & Partial<Catalogue>,
  { code, values }: Phrase,
  language: Language = 'en',
): string {
  const message = isCodeIn(catalogue, code) && catalogue[language]?.[code];
  if (!message) return code;
  const key = `${language} ${message}`;
  const format = formats.get(key) ?? new IntlMessageFormat(message, language, undefined, { ignoreTag: true });
  formats.set(key, format);
  return String(format.format(values));
}
