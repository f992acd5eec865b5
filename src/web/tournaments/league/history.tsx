import type { ReactNode } from 'react';
import type { Plans } from '../../../api/leagues.js';
import type { Step } from '../../../game/tournament/arrangement.js';
import { useText } from '../../i18n.js';
import { nameIn, type ViewProps } from '../parts.js';
import { useAppointedTimes, useTimes } from '../times.js';
import { leagueText } from './text.js';

/** What the two players have done about a match. They see the same as their organiser. */
export function History({ view, plans: { steps, missed } }: ViewProps & { plans: Plans }): ReactNode {
  const [t, time, appointed] = [useText(leagueText), useTimes(), useAppointedTimes()];
  const describe = (step: Step): string => {
    const times = 'times' in step ? step.times : 'time' in step ? [step.time] : [];
    const name = 'entrant' in step ? nameIn(view, step.entrant) : '';
    return t(`step-${step.type}`, { name, times: times.map((one) => appointed(one)).join('; ') });
  };
  const lines = [
    ...steps.map((step) => ({ at: step.at, text: describe(step) })),
    ...missed.map(({ at, came }) => ({
      at,
      text: came ? t('cameAlone', { name: nameIn(view, came) }) : t('neitherCame'),
    })),
  ].sort((one, other) => one.at - other.at);
  if (lines.length === 0) return null;
  return (
    <details className="deeper">
      <summary>{t('history')}</summary>
      {[...lines.entries()].map(([index, { at, text }]) => (
        <p key={index} className="small">
          <span className="muted">{time(at)}</span> {text}
        </p>
      ))}
    </details>
  );
}
