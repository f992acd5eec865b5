// Every time is shown, and typed, in the time zone of the device.
import { useLanguage } from '../i18n.js';

/** The hour, and the day too unless it is today. */
export function useTimes(): (time: number) => string {
  const language = useLanguage();
  return (time) => {
    const isToday = new Date(time).toDateString() === new Date().toDateString();
    return new Intl.DateTimeFormat(language, {
      timeStyle: 'short',
      dateStyle: isToday ? undefined : 'medium',
    }).format(time);
  };
}

/** With the weekday and the time zone, for a time that people in different places must keep. */
export function useAppointedTimes(): (time: number) => string {
  return new Intl.DateTimeFormat(useLanguage(), {
    weekday: 'short',
    day: 'numeric',
    month: 'short',
    hour: 'numeric',
    minute: '2-digit',
    timeZoneName: 'short',
  }).format;
}

/** The value of a `datetime-local` field. */
export function toField(time: number): string {
  return new Date(time - new Date(time).getTimezoneOffset() * 60_000).toISOString().slice(0, 16);
}

/** The value of a `date` field. */
export function toDayField(time: number): string {
  return toField(time).slice(0, 10);
}

/** The last minute of the day in a `date` field. Midnight would be shown as the day after. */
export function endOfDay(field: string): number {
  return Date.parse(`${field}T23:59`);
}
