import { type ReactNode, useState } from 'react';
import type { Candidate } from '../../engine/analysis/analysis.js';
import { type MatchPosition, tableAt } from '../../engine/analysis/match-position.js';
import { useText } from '../i18n.js';
import { tableText } from '../table/text.js';
import { notation } from '../table/wording.js';
import { Table } from '../ui/table.js';
import { ChancesCells, EquityCell } from './figures.js';
import { analysisText } from './text.js';

const SHOWN_AT_FIRST = 5;

interface PlayTableProps {
  readonly position: MatchPosition;
  /** Those that were rolled out come first. */
  readonly plays: readonly Candidate[];
  readonly chosen: Candidate | undefined;
  readonly tried: Candidate | undefined;
  onChoose(play: Candidate): void;
}

export function PlayTable({ position, plays, chosen, tried, onChoose }: PlayTableProps): ReactNode {
  const [t, table] = [useText(analysisText), useText(tableText)];
  const [showsAll, setShowsAll] = useState(false);
  const shown = plays.filter((play, rank) => showsAll || rank < SHOWN_AT_FIRST || play === tried);
  const rolledOut = shown.filter(({ margin }) => margin !== undefined);
  const searched = shown.filter(({ margin }) => margin === undefined);
  // A rollout's equity and a search's are not held against each other.
  const row = (play: Candidate, best: Candidate | undefined): ReactNode => (
    <tr key={play.steps.join()} data-chosen={play === chosen}>
      <th scope="row">
        <button type="button" aria-pressed={play === chosen} onClick={() => onChoose(play)}>
          {notation(table, tableAt(position), play.steps)}
        </button>{' '}
        {play === tried && <span className="badge">{t('tried')}</span>}
      </th>
      <EquityCell equity={play.equity} margin={play.margin} best={best?.equity} />
      <ChancesCells variant={position.variant} chances={play.chances} />
    </tr>
  );
  return (
    <>
      <Table className="analysis-table" headings={[t('play'), t('equity'), t('wins'), t('losses')]}>
        {rolledOut.map((play) => row(play, plays[0]))}
        {rolledOut.length > 0 && searched.length > 0 && (
          <tr>
            <td colSpan={4} className="label">
              {t('notRolledOut')}
            </td>
          </tr>
        )}
        {searched.map((play) => row(play, rolledOut.length > 0 ? undefined : plays[0]))}
      </Table>
      {shown.length < plays.length && (
        <button type="button" className="button quiet compact" onClick={() => setShowsAll(true)}>
          {t('showAll', { count: plays.length })}
        </button>
      )}
    </>
  );
}
