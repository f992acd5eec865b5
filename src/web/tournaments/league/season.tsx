import './league.css';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { useText } from '../../i18n.js';
import { useDuration } from '../../ui/duration.js';
import { Select } from '../../ui/fields.js';
import { FixtureCard, type FixtureProps } from '../fixture-card.js';
import { nameIn, type ViewProps } from '../parts.js';
import { tournamentText } from '../text.js';
import { useAppointedTimes } from '../times.js';
import { CrossTable } from './cross-table.js';
import { Efforts } from './efforts.js';
import { leagueTermsText } from './terms-text.js';
import { leagueText } from './text.js';

interface SeasonProps extends FixtureProps {
  /** Whose matches are listed. */
  readonly entrant: number | undefined;
  readonly isWall: boolean;
  onEntrant(entrant: number | undefined): void;
}

function Matches({ entrant, isWall, onEntrant, ...props }: SeasonProps): ReactNode {
  const [t, named] = [useText(leagueText), useText(tournamentText)];
  const { view } = props;
  const fixtures = view.fixtures.filter(({ white, black, call, winner }) =>
    entrant ? white && black && [white, black].includes(entrant) : call && winner === undefined,
  );
  return (
    <section className="stack tight rounds">
      <h2>{named('main')}</h2>
      {!isWall && (
        <Select
          label={t('matchesOf')}
          options={[undefined, ...(view.drawn?.order ?? [])]}
          value={entrant}
          labelOf={(one) => nameIn(view, one) || t('nowPlaying')}
          onChange={onEntrant}
        />
      )}
      {fixtures.length === 0 && !entrant && <p className="muted">{t('nobodyPlays')}</p>}
      <ul>
        {fixtures.map((fixture) => (
          <FixtureCard key={fixture.id} fixture={fixture} {...props} />
        ))}
      </ul>
    </section>
  );
}

/** A league after its draw: the cross-tables and the matches. */
export function Season(props: SeasonProps): ReactNode {
  const [t, named] = [useText(leagueText), useText(tournamentText)];
  const { view, onIntent } = props;
  const divisions = view.league?.divisions ?? [];
  return (
    <>
      {[...divisions.entries()].map(([index, division]) => (
        <CrossTable
          key={index}
          view={view}
          title={divisions.length > 1 ? t('division', { number: index + 1 }) : named('standings')}
          division={division}
        />
      ))}
      <p className="muted small">
        {t('legend')}{' '}
        {view.standings.some(({ moves }) => moves) &&
          t(view.stage === 'finished' ? 'legendMoved' : 'legendMoves')}
      </p>
      {onIntent && <Efforts view={view} onIntent={onIntent} />}
      <Matches {...props} />
    </>
  );
}

export function SeasonRules({ view: { terms, league } }: ViewProps): ReactNode {
  const [t, season, named] = [useText(leagueTermsText), useText(leagueText), useText(tournamentText)];
  const [time, duration] = [useAppointedTimes(), useDuration()];
  if (!terms.league || !league) return null;
  const { unplayed, divisions, promoted, previous } = terms.league;
  return (
    <section className="stack tight">
      <h2>{t('rules')}</h2>
      <p>
        {t('leagueIs')} <b>{t('playBy', { time: time(league.endsAt) })}</b>
      </p>
      <p>{t(`rule-${unplayed}`)}</p>
      {divisions > 1 && promoted > 0 && <p>{t('moving', { count: promoted })}</p>}
      <p className="muted small">
        {t('waiting', { time: duration(terms.waitMinutes * 60) })} {t('struck')} {named('ties-round-robin')}
      </p>
      {previous && <Link href={`/t/${previous}`}>{season('previous')}</Link>}
    </section>
  );
}
