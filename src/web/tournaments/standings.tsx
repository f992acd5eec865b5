import type { ReactNode } from 'react';
import { useText } from '../i18n.js';
import { Table } from '../ui/table.js';
import { Named, type ViewProps } from './parts.js';
import { tournamentText } from './text.js';

const MARKS = {
  knockout: [],
  'round-robin': ['points', 'mutual', 'berger'],
  league: ['points', 'mutual', 'berger'],
  swiss: ['points', 'buchholz', 'berger'],
} as const;

export function Entrants({ view }: ViewProps): ReactNode {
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

export function Standings({ view }: ViewProps): ReactNode {
  const t = useText(tournamentText);
  const { terms, standings, entrants } = view;
  const headings = MARKS[terms.format];
  const placeHeading = <abbr title={t('place')}>#</abbr>;
  return (
    <section className="stack tight">
      <h2>{t('standings')}</h2>
      <Table
        className="standings"
        headings={[placeHeading, t('player'), t('wonLost'), ...headings.map((mark) => t(mark))]}
        nameColumn={1}
      >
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
      </Table>
      <p className="muted small">{t(`ties-${terms.format === 'league' ? 'round-robin' : terms.format}`)}</p>
    </section>
  );
}
