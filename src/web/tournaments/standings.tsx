import type { ReactNode } from 'react';
import { useText } from '../i18n.js';
import { Named, type Shown } from './parts.js';
import { tournamentText } from './text.js';

const MARKS = {
  knockout: [],
  'round-robin': ['points', 'mutual', 'berger'],
  swiss: ['points', 'buchholz', 'berger'],
} as const;

export function Entrants({ view }: Shown): ReactNode {
  const t = useText(tournamentText);
  const present = view.entrants.filter(({ isOut }) => !isOut);
  return (
    <section className="stack tight">
      <h2>{t('players', { count: present.length })}</h2>
      <ul className="entrants">
        {present.map(({ number, hasEntered, randomness }) => (
          <li key={number}>
            <Named view={view} entrant={number} />
            {(randomness || !hasEntered) && (
              <span className="badge" data-tone={randomness ? 'good' : 'info'}>
                {t(randomness ? 'checkedIn' : 'expected')}
              </span>
            )}
          </li>
        ))}
      </ul>
    </section>
  );
}

export function Standings({ view }: Shown): ReactNode {
  const t = useText(tournamentText);
  const { terms, standings, entrants } = view;
  const headings = MARKS[terms.format];
  return (
    <section className="stack tight">
      <h2>{t('standings')}</h2>
      <table className="standings">
        <thead>
          <tr>
            <th>
              <abbr title={t('place')}>#</abbr>
            </th>
            <th className="who">{t('player')}</th>
            <th>{t('wonLost')}</th>
            {headings.map((heading) => (
              <th key={heading}>{t(heading)}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {standings.map(({ place, entrant, won, lost, marks }) => (
            <tr key={entrant}>
              <td>{place}</td>
              <td className="who">
                <Named view={view} entrant={entrant} />{' '}
                {entrants[entrant - 1]?.isOut && <span className="muted small">{t('withdrawn')}</span>}
              </td>
              <td>{`${won}–${lost}`}</td>
              {headings.map((heading, index) => (
                <td key={heading}>{marks[index]}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      <p className="muted small">{t(`ties-${terms.format}`)}</p>
    </section>
  );
}
