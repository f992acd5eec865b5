import type { ReactNode } from 'react';
import type { TournamentView } from '../../api/tournaments.js';
import type { Act } from '../../game/tournament/events.js';
import { useText } from '../i18n.js';
import { useDuration } from '../ui/duration.js';
import { PlayerName } from '../ui/player-name.js';
import { tournamentText } from './text.js';
import { useTimes } from './times.js';
import type { LiveView } from './use-view.js';

export interface ViewProps {
  readonly view: LiveView;
}

export type Entrant = TournamentView['entrants'][number];

export function nameIn({ entrants }: TournamentView, entrant: number | null | undefined): string {
  return entrants[(entrant ?? 0) - 1]?.name ?? '';
}

/** Those who have not withdrawn, and whom the draw has not left out. */
export function inPlay({ entrants, drawn }: TournamentView): Entrant[] {
  return entrants.filter(({ number, isOut }) => !isOut && (!drawn || drawn.order.includes(number)));
}

export function Named({
  view,
  entrant,
  hasSeed,
}: ViewProps & { entrant: number; hasSeed?: boolean }): ReactNode {
  const t = useText(tournamentText);
  const player = view.entrants[entrant - 1];
  const seed = hasSeed && !view.league ? view.seeds.indexOf(entrant) + 1 : 0;
  if (!player) return null;
  if (!seed) return <PlayerName player={player} />;
  return (
    <span className="player-name">
      <PlayerName player={player} />
      <span className="seed" title={t('seed', { seed })}>{`[${seed}]`}</span>
    </span>
  );
}

export function ActLine({ act, names }: { act: Act; names: readonly string[] }): ReactNode {
  const t = useText(tournamentText);
  const [duration, time] = [useDuration(), useTimes()];
  const entrant = 'entrant' in act ? act.entrant : 'winner' in act && act.winner;
  const values = {
    name: (entrant && names[entrant - 1]) || t('nobody'),
    time: 'minutes' in act ? duration(act.minutes * 60) : 'until' in act ? time(act.until) : '',
  };
  return (
    <>
      <b>
        {'fixture' in act && act.fixture && `${act.fixture}: `}
        {t(`act-${act.type}`, values)}.
      </b>{' '}
      <bdi>{act.reason}</bdi>
    </>
  );
}
