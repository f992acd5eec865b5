import type { ReactNode } from 'react';
import { useText } from '../i18n.js';
import { useDates } from '../ui/use-dates.js';
import type { Agenda } from './problems.js';
import { progressText } from './text.js';

export function AgendaLine({ agenda: { repeats, fresh, nextAt } }: { agenda: Agenda }): ReactNode {
  const [t, { moment }] = [useText(progressText), useDates()];
  if (repeats.length + fresh.length > 0) return t('agenda', { repeats: repeats.length, fresh: fresh.length });
  return nextAt === undefined ? t('noBlunders') : t('allSolved', { at: moment(nextAt) });
}
