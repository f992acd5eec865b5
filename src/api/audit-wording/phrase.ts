// The audit answers in English, and with each text the phrases that it was made of, for pages to translate.
import { type Phrase as AnyPhrase, isCodeIn, type Language, translate } from '../../platform/translate.js';
import { eventText } from './events.js';
import { faultText, placeText } from './findings.js';
import { refusalText } from './refusals.js';
import { rulingText } from './rulings.js';

export const auditText = {
  en: { ...eventText.en, ...faultText.en, ...placeText.en, ...rulingText.en, ...refusalText.en },
  ru: { ...eventText.ru, ...faultText.ru, ...placeText.ru, ...rulingText.ru, ...refusalText.ru },
};

export type PhraseCode = keyof typeof auditText.en;
export type Phrase = AnyPhrase<PhraseCode>;

/** A value with one of these names is itself a code, such as `white`. Any other may be a player's text. */
const CODED_VALUES = ['seat', 'winner', 'by', 'ending', 'what'];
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
  return isCodeIn(auditText, code);
}

/** Several phrases make one text, with commas between them. */
export function say(phrases: Phrase | readonly Phrase[], language: Language = 'en'): string {
  const sayOne = ({ code, values = {} }: AnyPhrase): string => {
    const worded = Object.entries(values).map(([name, value]) => [
      name,
      CODED_VALUES.includes(name) ? sayOne({ code: String(value) }) : value,
    ]);
    return translate(auditText, { code, values: Object.fromEntries(worded) }, language);
  };
  return [phrases].flat().map(sayOne).join(', ');
}
