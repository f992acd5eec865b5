import type { ReactNode } from 'react';
import { addTallies, levelOf, type Performance, prOf, type Tally } from '../../engine/review/performance.js';
import { useText } from '../i18n.js';
import { levelText } from '../review/level-text.js';
import { Table } from '../ui/table.js';
import { performanceOver, type RatedMatch, TREND_MATCHES } from './history.js';
import { progressText } from './text.js';
import { TrendChart } from './trend-chart.js';

export function PrCell({ tally }: { tally: Tally }): ReactNode {
  const [t, pr] = [useText(progressText), prOf([tally])];
  return (
    <td>
      <b>{pr === null ? '–' : t('pr', { pr })}</b>
      <small className="muted">{t('decisions', { count: tally.decisions })}</small>
    </td>
  );
}

function tallyOf({ checker, cube }: Performance, part: 'overall' | keyof Performance): Tally {
  return { overall: addTallies([checker, cube]), checker, cube }[part];
}

/** Takes at least one match, newest first. */
export function RatingCard({ matches }: { matches: readonly RatedMatch[] }): ReactNode {
  const [t, level] = [useText(progressText), useText(levelText)];
  const count = Math.min(matches.length, TREND_MATCHES);
  const [recent, all] = [performanceOver(matches.slice(0, count)), performanceOver(matches)];
  const hasOlder = matches.length > count;
  const headings = [
    '',
    t('recent', { count }),
    ...(hasOlder ? [t('allMatches', { count: matches.length })] : []),
  ];
  return (
    <section className="card stack">
      <div className="row spread">
        <h2>{t('rating')}</h2>
        <span className="badge" data-tone="good">
          {level(levelOf(prOf([recent.checker, recent.cube]) ?? 0))}
        </span>
      </div>
      <Table className="standings progress-table" headings={headings}>
        {(['overall', 'checker', 'cube'] as const).map((part) => (
          <tr key={part}>
            <td className="who">{t(part)}</td>
            <PrCell tally={tallyOf(recent, part)} />
            {hasOlder && <PrCell tally={tallyOf(all, part)} />}
          </tr>
        ))}
      </Table>
      {matches.length > 1 && <TrendChart matches={matches} />}
      <p className="small muted">{t('prHint')}</p>
    </section>
  );
}
