import type { ReactNode } from 'react';
import { CELLS, type TournamentView } from '../../../api/tournaments.js';
import { useLanguage, useText } from '../../i18n.js';
import { Named, nameIn, type ViewProps } from '../parts.js';
import { Sideways } from '../sideways.js';
import { tournamentText } from '../text.js';
import { leagueText } from './text.js';

/** A larger division is shown without its cells, which grow with the square of it. */
const MOST_CROSSED = 48;

const SIGNS: Record<string, string> = {
  [CELLS.won]: '1',
  [CELLS.lost]: '0',
  [CELLS.wonUnplayed]: '+',
  [CELLS.lostUnplayed]: '−',
  [CELLS.half]: '½',
  [CELLS.toPlay]: '·',
};

interface CrossTableProps extends ViewProps {
  readonly title: string;
  readonly division: NonNullable<TournamentView['league']>['divisions'][number];
}

export function CrossTable({ view, title, division: { entrants, cells } }: CrossTableProps): ReactNode {
  const [t, named] = [useText(leagueText), useText(tournamentText)];
  const { format } = new Intl.NumberFormat(useLanguage());
  const opponents = entrants.length <= MOST_CROSSED ? entrants : [];
  const rows = entrants.flatMap((own) => view.standings.find(({ entrant }) => entrant === own) ?? []);
  // Before the first result the table is only the order of the draw.
  const hasBegun = view.stage === 'finished' || rows.some(({ marks: [points] }) => points);
  return (
    <div className="stack tight">
      <h2>{title}</h2>
      <Sideways label={title}>
        <table className="cross-table">
          <thead>
            <tr>
              <th scope="col">{named('player')}</th>
              <th scope="col">{t('points')}</th>
              {opponents.map((opponent, index) => (
                <th
                  key={opponent}
                  scope="col"
                  aria-label={nameIn(view, opponent)}
                  title={nameIn(view, opponent)}
                >
                  {index + 1}
                </th>
              ))}
              {(['mutual', 'berger', 'place'] as const).map((heading) => (
                <th key={heading} scope="col">
                  {named(heading)}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.map(({ entrant, place, moves, marks: [points = 0, mutual = 0, berger = 0] }, row) => (
              <tr key={entrant}>
                <th scope="row">
                  <div>
                    <span className="muted">{row + 1}</span>
                    <Named view={view} entrant={entrant} />
                    {moves && hasBegun && (
                      <span role="img" aria-label={t(moves)} data-tone={moves === 'up' ? 'good' : 'bad'}>
                        {moves === 'up' ? '▲' : '▼'}
                      </span>
                    )}
                  </div>
                  {view.entrants[entrant - 1]?.isOut && (
                    <span className="muted small">{named('withdrawn')}</span>
                  )}
                </th>
                <td>
                  <b>{format(points)}</b>
                </td>
                {opponents.map((opponent, column) => (
                  <td key={opponent} data-cell={cells[row]?.[column]}>
                    {SIGNS[cells[row]?.[column] ?? '']}
                  </td>
                ))}
                <td>{format(mutual)}</td>
                <td>{format(berger)}</td>
                <td>{place}</td>
              </tr>
            ))}
          </tbody>
        </table>
      </Sideways>
    </div>
  );
}
