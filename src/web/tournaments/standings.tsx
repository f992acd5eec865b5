import type { ReactNode } from 'react';
import { useText } from '../i18n.js';
import { Notice } from '../ui/notice.js';
import { Table } from '../ui/table.js';
import { Named, type ViewProps } from './parts.js';
import { tournamentText } from './text.js';

const MARKS = {
  knockout: [],
  'round-robin': ['points', 'mutual', 'berger'],
  league: ['points', 'mutual', 'berger'],
  swiss: ['points', 'buchholz', 'berger'],
} as const;

export function Winners({ view }: ViewProps): ReactNode {
  const t = useText(tournamentText);
  const winners = (['champion', 'consolationWinner'] as const).filter((title) => view[title]);
  if (winners.length === 0) return null;
  return (
    <Notice tone="good">
      {winners.map((title) => (
        <p key={title}>
          {t(title)} <Named view={view} entrant={view[title] ?? 0} />
        </p>
      ))}
    </Notice>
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
              <Named view={view} entrant={entrant} hasSeed />{' '}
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
