import type { Finding, StoredMatch } from '../../api/audit.js';
import { isPhraseCode, type Phrase, say } from '../../api/audit-wording/phrase.js';
import { MESSAGES, type Message } from '../../verify/index.js';
import { useLanguage, useText } from '../i18n.js';
import { useMessage } from '../report/messages.js';
import { frameText } from './text/frame-text.js';
import { valueText } from './text/value-text.js';

/** What the API answers, in the admin's language. */
export interface Words {
  phrases(phrases: Phrase | readonly Phrase[]): string;
  /** A damaged row may hold any value, which is then shown as it is. */
  value(value: string): string;
  state(match: StoredMatch): string;
  /** A finding's labels and facts. */
  facts(finding: Finding): { label: string; text: string; isCode?: boolean }[];
}

const isKnown = (value: string): value is keyof typeof valueText.en => Object.hasOwn(valueText.en, value);
const isFailure = (code: string): code is Message<'failure'>['code'] => Object.hasOwn(MESSAGES.failure, code);

export function useWords(): Words {
  const language = useLanguage();
  const [t, named, message] = [useText(frameText), useText(valueText), useMessage()];
  const phrases: Words['phrases'] = (given) => say(given, language);
  const coded = (code: string, otherwise = code): string =>
    isPhraseCode(code) ? phrases({ code }) : otherwise;
  const value: Words['value'] = (given) => (isKnown(given) ? named(given) : coded(given));
  return {
    phrases,
    value,
    state: ({ state, endReason }) =>
      endReason && endReason !== 'score' ? `${value(state)}: ${value(endReason)}` : value(state),
    facts({ code, text, subject, place, game, expected, actual }) {
      const inGame = game === null || subject.includes(`game ${game}`) ? '' : `, ${t('inGame', { game })}`;
      return [
        { label: t('where'), text: (place ? phrases(place) : subject) + inGame },
        {
          label: t('what'),
          text: isFailure(code) ? message('failure', { code }) : coded(code, text),
        },
        { label: t('expected'), text: expected, isCode: true },
        { label: t('found'), text: actual, isCode: true },
      ];
    },
  };
}
