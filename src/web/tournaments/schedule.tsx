import { Pencil } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import type { FixtureView } from '../../api/tournaments.js';
import { SEATS } from '../../game/rules/index.js';
import { useText } from '../i18n.js';
import { matchPath } from '../online/links.js';
import { IconButton } from '../ui/icon-button.js';
import { uiText } from '../ui/text.js';
import type { ActOptions } from './act-dialog.js';
import { organiserText } from './organiser-text.js';
import { Named, useTimes, type ViewProps } from './parts.js';
import { tournamentText } from './text.js';

interface Props extends ViewProps {
  /** Only for the organiser. */
  onIntent?(intent: ActOptions): void;
}

function FixtureCard({ view, fixture, onIntent }: Props & { fixture: FixtureView }): ReactNode {
  const [t, organiser, time] = [useText(tournamentText), useText(organiserText), useTimes()];
  const { id, call, winner } = fixture;
  const isOpen = call !== undefined && winner === undefined;
  const isLive = isOpen && call.match !== null;
  const how = call ? call.how : winner && fixture.white && fixture.black && 'walkover';
  const note =
    how === 'walkover' || how === 'no-show' || how === 'overruled'
      ? t(how)
      : isOpen && !isLive && t('until', { time: time(call.deadline) });
  return (
    <li className="fixture" data-live={isLive}>
      {SEATS.map((seat) => {
        const entrant = fixture[seat];
        return (
          <div
            key={seat}
            data-result={winner === undefined ? undefined : entrant && winner === entrant ? 'won' : 'lost'}
          >
            {entrant ? (
              <Named view={view} entrant={entrant} />
            ) : (
              <span className="muted">{entrant === null ? t('bye') : '…'}</span>
            )}
            <span>
              {call?.score?.[seat]}
              {entrant && winner === entrant && ' ✓'}
            </span>
          </div>
        );
      })}
      <div className="muted small">
        <span>{[id, note].filter(Boolean).join(' · ')}</span>
        {call?.match && <Link href={matchPath(call.match)}>{t(isLive ? 'watch' : 'record')}</Link>}
        {call && !isLive && onIntent && (
          <IconButton
            icon={Pencil}
            label={organiser('edit', { match: id })}
            onClick={() => onIntent({ fixture, types: [isOpen ? 'extended' : 'replayed', 'overruled'] })}
          />
        )}
      </div>
    </li>
  );
}

/** A knockout runs from left to right. A Swiss shows its latest round first. */
export function Schedule({ bracket, ...props }: Props & { bracket: FixtureView['bracket'] }): ReactNode {
  const [t, ui] = [useText(tournamentText), useText(uiText)];
  const { fixtures: all, terms } = props.view;
  const fixtures = all.filter((fixture) => fixture.bracket === bracket);
  const rounds = [...new Set(fixtures.map(({ round }) => round))];
  const isKnockout = terms.format === 'knockout';
  const title = t(bracket === 'R' ? 'main' : 'consolation');
  const nameOf = (round: number): string => {
    const stage = isKnockout ? (['final', 'semifinal'] as const)[rounds.length - round] : undefined;
    return stage ? t(stage) : t('round', { round });
  };
  if (fixtures.length === 0) return null;
  return (
    <div className="stack tight">
      <h2>{title}</h2>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls must be within reach of the keyboard */}
      <section className={isKnockout ? 'bracket' : 'rounds'} aria-label={title} tabIndex={0}>
        {(terms.format === 'swiss' ? rounds.toReversed() : rounds).map((round) => {
          const own = fixtures.filter((fixture) => fixture.round === round);
          return (
            <div key={round}>
              <h3 className="label">{`${nameOf(round)} · ${ui('points', { count: own[0]?.length ?? 1 })}`}</h3>
              <ul>
                {own.map((fixture) => (
                  <FixtureCard key={fixture.id} fixture={fixture} {...props} />
                ))}
              </ul>
            </div>
          );
        })}
      </section>
    </div>
  );
}
