import type { Finding, StoredMatch } from '../../api/audit.js';
import { isPhraseCode, type Phrase, say } from '../../api/audit-wording/phrase.js';
import { isCodeIn, translate } from '../../platform/translate.js';
import type { Message } from '../../verify/index.js';
import { useLanguage, useText } from '../i18n.js';
import { translateMessage, verifierText } from '../report/messages.js';
import { consoleText } from './text/console-text.js';
import { valueText } from './text/value-text.js';

/** What the API answers, in the admin's language. */
export interface Words {
  phrases(phrases: Phrase | readonly Phrase[]): string;
  /** A damaged row may hold any value, which is then shown as it is. */
  value(value: string): string;
  state(match: StoredMatch): string;
  /** A finding's labels and facts. */
  facts(finding: Finding): { label: string; text: string; isCode?: boolean }[];
  /** The parameters of a request, which the access log keeps as JSON. */
  request(json: string): string;
}

/** The parameters whose values are codes. Any other may be a name or a reason, and stays as it was typed. */
const CODED = ['variant', 'dice', 'state', 'verdict', 'action', 'outcome', 'seat'];

export function useWords(): Words {
  const [t, language] = [useText(consoleText), useLanguage()];
  const phrases: Words['phrases'] = (given) => say(given, language);
  const value: Words['value'] = (code) =>
    isPhraseCode(code) ? phrases({ code }) : translate(valueText, { code }, language);
  const particular = (given: Message<'phrase'> | null | undefined): string | undefined =>
    given ? translateMessage('phrase', given, language) : undefined;
  // A finding is stored with its English sentence, which may say more than its code.
  const fault = ({ code, text }: Finding): string => {
    if (language === 'en') return text;
    const sentence = isPhraseCode(code)
      ? phrases({ code })
      : translate(verifierText('failure'), { code }, language);
    return code === 'foreign-key' ? `${sentence} ${t('ownKey')}` : sentence;
  };
  const parameter = ([name, given]: [string, unknown]): string => {
    const label = `field-${name}`;
    const isCoded = typeof given === 'boolean' || CODED.includes(name);
    const shown = Array.isArray(given) ? given.map((file) => file.name).join(', ') : String(given);
    return `${isCodeIn(consoleText, label) ? translate(consoleText, { code: label }, language) : name}: ${isCoded ? value(shown) : shown}`;
  };
  return {
    phrases,
    value,
    state: ({ state, endReason }) =>
      endReason && endReason !== 'score' ? `${value(state)}: ${value(endReason)}` : value(state),
    facts(finding) {
      const { subject, place, game, expected, actual, phrases: given } = finding;
      const inGame =
        game === null || place?.some(({ values }) => values?.game === game)
          ? ''
          : `, ${t('inGame', { game })}`;
      return [
        { label: t('where'), text: (place ? phrases(place) : subject) + inGame },
        { label: t('what'), text: fault(finding) },
        { label: t('details'), text: (language !== 'en' && particular(given?.detail)) || '' },
        { label: t('expected'), text: particular(given?.expected) ?? expected, isCode: !given?.expected },
        { label: t('found'), text: particular(given?.actual) ?? actual, isCode: !given?.actual },
      ].filter(({ text }) => text);
    },
    request: (json) => Object.entries(JSON.parse(json)).map(parameter).join('; '),
  };
}
