import type { ReactNode } from 'react';
import type { TournamentView } from '../../api/tournaments.js';
import type { Act } from '../../game/tournament/events.js';
import { useLanguage, useText } from '../i18n.js';
import { useDuration } from '../ui/duration.js';
import { PlayerName } from '../ui/player-name.js';
import { tournamentText } from './text.js';

export interface ViewProps {
  readonly view: TournamentView;
}

export function nameIn({ entrants }: TournamentView, entrant: number | null | undefined): string {
  return entrants[(entrant ?? 0) - 1]?.name ?? '';
}

export function Named({ view, entrant }: ViewProps & { entrant: number }): ReactNode {
  const player = view.entrants[entrant - 1];
  return player && <PlayerName player={player} />;
}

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

export function ActLine({ act, names }: { act: Act; names: readonly string[] }): ReactNode {
  const t = useText(tournamentText);
  const duration = useDuration();
  const entrant = 'entrant' in act ? act.entrant : 'winner' in act && act.winner;
  const values = {
    name: (entrant && names[entrant - 1]) || t('nobody'),
    time: 'minutes' in act ? duration(act.minutes * 60) : '',
  };
  return (
    <>
      <b>
        {'fixture' in act && `${act.fixture}: `}
        {t(`act-${act.type}`, values)}.
      </b>{' '}
      <bdi>{act.reason}</bdi>
    </>
  );
}
