import type { ReactNode } from 'react';
import { divide } from '../../game/tournament/league.js';
import { useText } from '../i18n.js';
import { type Entrant, inPlay, Named, type ViewProps } from './parts.js';
import { tournamentText } from './text.js';

function List({ view, title, entrants }: ViewProps & { title?: string; entrants: Entrant[] }): ReactNode {
  const t = useText(tournamentText);
  if (entrants.length === 0) return null;
  return (
    <>
      {title && <h3 className="label">{title}</h3>}
      <ul className="entrants">
        {entrants.map(({ number, hasEntered, randomness, rating }) => (
          <li key={number}>
            <span className="player-name">
              {view.seeds.includes(number) && <span className="seed">{view.seeds.indexOf(number) + 1}</span>}
              <Named view={view} entrant={number} />
              {view.namedSeeds.length === 0 && <span className="seed">{rating}</span>}
            </span>
            {(randomness || !hasEntered) && (
              <span className="badge" data-tone={randomness ? 'good' : 'info'}>
                {t(randomness ? 'checkedIn' : 'expected')}
              </span>
            )}
          </li>
        ))}
      </ul>
    </>
  );
}

/** Before the draw: the seeds in their order, under the divisions that they would be in, and then the others. */
export function Entrants({ view }: ViewProps): ReactNode {
  const t = useText(tournamentText);
  const { seeds, namedSeeds, entrants, terms } = view;
  const present = inPlay(view);
  const others = present.filter(({ number }) => !seeds.includes(number));
  const groups = divide([...seeds, ...others.map(({ number }) => number)], terms.league);
  const seedsIn = (group: number[]): Entrant[] =>
    group.filter((one) => seeds.includes(one)).flatMap((seed) => entrants[seed - 1] ?? []);
  return (
    <section className="stack tight">
      <h2>{t('players', { count: present.length })}</h2>
      {(seeds.length > 0 || terms.seedsByRating) && (
        <p className="muted small">
          {t(namedSeeds.length > 0 ? 'seedsNamed' : 'seedsRated')}{' '}
          {t(groups.length > 1 ? 'seedsDivide' : 'seedsFirst')}
        </p>
      )}
      {[...groups.entries()].map(([index, group]) => (
        <List
          key={index}
          view={view}
          title={groups.length > 1 ? t('seedsOf', { number: index + 1 }) : t('seeds')}
          entrants={seedsIn(group)}
        />
      ))}
      <List view={view} {...(seeds.length > 0 && { title: t('unseeded') })} entrants={others} />
    </section>
  );
}
