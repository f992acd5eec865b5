import { type Language, translate } from '../../platform/translate.js';
import { defineText, useLanguage } from '../i18n.js';

const durationText = defineText(
  {
    day: '{count, plural, one {one day} other {# days}}',
    hour: '{count, plural, one {one hour} other {# hours}}',
    minute: '{count, plural, one {one minute} other {# minutes}}',
    second: '{count, plural, one {one second} other {# seconds}}',
  },
  {
    day: '{count, plural, one {# день} few {# дня} other {# дней}}',
    hour: '{count, plural, one {# час} few {# часа} other {# часов}}',
    minute: '{count, plural, one {# минута} few {# минуты} other {# минут}}',
    second: '{count, plural, one {# секунда} few {# секунды} other {# секунд}}',
  },
);

const UNITS = [
  ['day', 86_400],
  ['hour', 3600],
  ['minute', 60],
] as const;

/** A length of time in the largest unit that divides it. The Russian is in the nominative case. */
export function describeDuration(seconds: number, language: Language): string {
  const [code, size] = UNITS.find(([, unit]) => seconds >= unit && seconds % unit === 0) ?? ['second', 1];
  return translate(durationText, { code, values: { count: seconds / size } }, language);
}

export function useDuration(): (seconds: number) => string {
  const language = useLanguage();
  return (seconds) => describeDuration(seconds, language);
}
