import type { ReactNode } from 'react';
import type { FixtureView } from '../../api/tournaments.js';
import { useText } from '../i18n.js';
import { uiText } from '../ui/text.js';
import { FixtureCard, type FixtureProps } from './fixture-card.js';
import { Sideways } from './sideways.js';
import { tournamentText } from './text.js';

/** A knockout runs from left to right. A Swiss shows its latest round first. */
export function Schedule({
  bracket,
  ...props
}: FixtureProps & { bracket: FixtureView['bracket'] }): ReactNode {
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
  const columns = (terms.format === 'swiss' ? rounds.toReversed() : rounds).map((round) => {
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
  });
  return (
    <div className="stack tight">
      <h2>{title}</h2>
      {isKnockout ? (
        <Sideways label={title}>
          <div className="bracket">{columns}</div>
        </Sideways>
      ) : (
        <div className="rounds">{columns}</div>
      )}
    </div>
  );
}
