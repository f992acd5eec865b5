import type { ReactNode } from 'react';
import type { TimedMove } from '../../../api/performance.js';
import { useLanguage, useText } from '../../i18n.js';
import { Table } from '../../ui/table.js';
import { performanceText } from './text.js';

/** Of the moves that took a decision. Undefined if there is none. */
export function medianMs(moves: readonly TimedMove[]): number | undefined {
  const times = moves.flatMap(({ ms, counts }) => (counts ? ms : [])).sort((a, b) => a - b);
  const [low, high] = [times[(times.length - 1) >> 1], times[times.length >> 1]];
  return low === undefined || high === undefined ? undefined : (low + high) / 2;
}

export function MoveTimes({ moves }: { moves: readonly TimedMove[] }): ReactNode {
  const t = useText(performanceText);
  const equity = new Intl.NumberFormat(useLanguage(), { minimumFractionDigits: 3 });
  const longest = Math.max(1, ...moves.map(({ ms }) => ms));
  return (
    <>
      <p className="muted small">{t('timesMean')}</p>
      <Table className="move-times" headings={[t('game'), t('move'), t('time'), t('loss')]}>
        {[...moves.entries()].map(([index, { game, ms, loss, counts }]) => (
          <tr key={index} className={counts ? undefined : 'muted'}>
            <td>{game}</td>
            <td>{index + 1 - moves.findIndex((move) => move.game === game)}</td>
            <td style={{ backgroundSize: `${(100 * ms) / longest}% 70%` }}>
              {t('seconds', { seconds: ms / 1000 })}
            </td>
            <td>{counts ? equity.format(loss) : t('obvious')}</td>
          </tr>
        ))}
      </Table>
    </>
  );
}
