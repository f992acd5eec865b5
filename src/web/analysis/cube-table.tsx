import type { ReactNode } from 'react';
import type { CubeAnalysis } from '../../engine/analysis/analysis.js';
import type { MatchPosition } from '../../engine/analysis/match-position.js';
import { useText } from '../i18n.js';
import { Table } from '../ui/table.js';
import { ChancesCells, EquityCell } from './figures.js';
import { analysisText } from './text.js';

export function CubeTable({ position, cube }: { position: MatchPosition; cube: CubeAnalysis }): ReactNode {
  const t = useText(analysisText);
  const { noDouble, take, margins, action, chances } = cube;
  const proper = action === 'double-take' ? 'take' : action === 'double-pass' ? 'pass' : 'noDouble';
  const row = (line: typeof proper, equity: number, margin?: number | null): ReactNode => (
    <tr data-chosen={line === proper}>
      <th scope="row">{t(line)}</th>
      <EquityCell equity={equity} margin={margin} best={cube[proper] ?? equity} />
      {line === 'noDouble' ? (
        <ChancesCells variant={position.variant} chances={chances} />
      ) : (
        <td colSpan={2} />
      )}
    </tr>
  );
  return (
    <>
      <p>
        <b>{t(action)}</b>
      </p>
      <Table
        className="analysis-table"
        headings={[t('forSeat', { seat: position.turn }), t('equity'), t('wins'), t('losses')]}
      >
        {row('noDouble', noDouble, margins?.noDouble)}
        {take !== null && row('take', take, margins?.take)}
        {take !== null && row('pass', 1)}
      </Table>
    </>
  );
}
