import type { ReactNode } from 'react';
import { addTallies } from '../../engine/review/performance.js';
import { useText } from '../i18n.js';
import { Table } from '../ui/table.js';
import { lossesByKind, type RatedMatch } from './history.js';
import { kindText } from './kind-text.js';
import { PrCell } from './rating-card.js';
import { progressText } from './text.js';

export function KindsCard({ matches }: { matches: readonly RatedMatch[] }): ReactNode {
  const [t, nameOf] = [useText(progressText), useText(kindText)];
  const kinds = lossesByKind(matches);
  const { loss } = addTallies(kinds.map(([, tally]) => tally));
  if (loss === 0) return null;
  return (
    <section className="card stack">
      <h2>{t('kinds')}</h2>
      <Table className="standings progress-table" headings={[t('kind'), t('share'), 'PR']} nameColumn={0}>
        {kinds.map(([kind, tally]) => (
          <tr key={kind} data-kind={kind}>
            <td className="who">
              {nameOf(kind)}
              <i className="progress-bar" style={{ width: `${(100 * tally.loss) / loss}%` }} />
            </td>
            <td>{t('percent', { share: tally.loss / loss })}</td>
            <PrCell tally={tally} />
          </tr>
        ))}
      </Table>
    </section>
  );
}
