import { Pencil } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import type { FixtureView } from '../../api/tournaments.js';
import { SEATS } from '../../game/rules/index.js';
import { useText } from '../i18n.js';
import { matchPath } from '../online/links.js';
import { IconButton } from '../ui/icon-button.js';
import type { ActOptions } from './act-dialog.js';
import { organiserText } from './organiser-text.js';
import { Named, type ViewProps } from './parts.js';
import { tournamentText } from './text.js';
import { useTimes } from './times.js';

export interface FixtureProps extends ViewProps {
  /** Only for the organiser. */
  onIntent?(intent: ActOptions): void;
}

/** The ways of ending that the score does not show. */
const NOTED = ['walkover', 'no-show', 'overruled', 'lapsed', 'resignation', 'timeout', 'abandoned'] as const;

function endingOf({ call, ruling, winner, white, black }: FixtureView): (typeof NOTED)[number] | undefined {
  const how = call ? call.how : (ruling ?? (winner && white && black && 'walkover'));
  return NOTED.find((one) => one === how);
}

function actsOn({ call, winner, ruling, playBy }: FixtureView): ActOptions['types'] | undefined {
  if (call && winner === undefined) return call.match ? undefined : ['extended', 'overruled'];
  if (call || ruling === 'overruled') return ['replayed', 'overruled'];
  return playBy && (ruling || winner === undefined) ? ['prolonged', 'overruled'] : undefined;
}

export function FixtureFooter({ fixture, onIntent }: FixtureProps & { fixture: FixtureView }): ReactNode {
  const [t, organiser, time] = [useText(tournamentText), useText(organiserText), useTimes()];
  const { id, call, winner, playBy } = fixture;
  const [ending, types] = [endingOf(fixture), actsOn(fixture)];
  const deadline = winner === undefined && !call?.match && (call?.deadline ?? playBy);
  const note = ending ? t(ending) : deadline && t('until', { time: time(deadline) });
  return (
    <div className="muted small" data-plain={!note}>
      <span>{[id, note].filter(Boolean).join(' · ')}</span>
      {call?.match && (
        <Link href={matchPath(call.match)}>{t(winner === undefined ? 'watch' : 'record')}</Link>
      )}
      {types && onIntent && (
        <IconButton
          icon={Pencil}
          label={organiser('edit', { match: id })}
          onClick={() => onIntent({ fixture, types })}
        />
      )}
    </div>
  );
}

export function FixtureCard(props: FixtureProps & { fixture: FixtureView }): ReactNode {
  const t = useText(tournamentText);
  const { view, fixture } = props;
  const { call, winner } = fixture;
  const score = endingOf(fixture) ? undefined : call?.score;
  return (
    <li className="fixture" data-live={winner === undefined && !!call?.match}>
      {SEATS.map((seat) => {
        const entrant = fixture[seat];
        const hasWon = !!entrant && winner === entrant;
        return (
          <div key={seat} data-result={winner === undefined ? undefined : hasWon ? 'won' : 'lost'}>
            {entrant ? (
              <Named view={view} entrant={entrant} hasSeed />
            ) : (
              <span className="muted">{entrant === null ? t('bye') : '…'}</span>
            )}
            <span>
              {score?.[seat]}
              {hasWon && ' ✓'}
            </span>
          </div>
        );
      })}
      <FixtureFooter {...props} />
    </li>
  );
}
