import { useMemo } from 'react';
import { useLanguage } from '../i18n.js';

/** In the device's time zone. */
export function useDates(): Record<'day' | 'moment', (at: number) => string> {
  const language = useLanguage();
  return useMemo(
    () => ({
      day: new Intl.DateTimeFormat(language, { dateStyle: 'medium' }).format,
      moment: new Intl.DateTimeFormat(language, { dateStyle: 'medium', timeStyle: 'short' }).format,
    }),
    [language],
  );
}
