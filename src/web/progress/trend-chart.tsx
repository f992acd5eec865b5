import type { ReactNode } from 'react';
import { prOf } from '../../engine/review/performance.js';
import { useText } from '../i18n.js';
import { useChart } from '../ui/use-chart.js';
import { useDates } from '../ui/use-dates.js';
import { type RatedMatch, TREND_MATCHES, trendOf } from './history.js';
import { progressText } from './text.js';

/** Takes the matches newest first. */
export function TrendChart({ matches }: { matches: readonly RatedMatch[] }): ReactNode {
  const [t, { day }] = [useText(progressText), useDates()];
  const canvas = useChart(matches, ({ color, fill, stroke }) => {
    const trend = trendOf(matches);
    const line = (part: 'checker' | 'cube', colour: string, borderDash: number[]) => ({
      label: t(part),
      data: trend.map(({ recent }) => prOf([recent[part]])),
      borderColor: colour,
      backgroundColor: colour,
      borderDash,
      borderWidth: 2,
      // A line of one point would not be seen.
      pointRadius: trend.length > TREND_MATCHES ? 0 : 2,
    });
    const dots = {
      label: t('oneMatch'),
      data: trend.map(({ match: { digest } }) => prOf([digest.checker, digest.cube])),
      showLine: false,
      backgroundColor: color,
      pointRadius: trend.length > 100 ? 1.5 : 3,
    };
    return {
      data: {
        labels: trend.map(({ match }) => day(match.playedAt)),
        datasets: [line('checker', fill, []), line('cube', stroke, [5, 4]), dots],
      },
      ticks: { x: { maxRotation: 0, maxTicksLimit: 5 }, y: { format: { maximumFractionDigits: 1 } } },
    };
  });

  return (
    <figure className="chart progress-trend">
      <figcaption className="label">{t('trend')}</figcaption>
      <div>
        <canvas ref={canvas} role="img" aria-label={t('trend')} />
      </div>
      <p className="small muted">
        <span data-line="checker">{t('checker')}</span> <span data-line="cube">{t('cube')}</span>{' '}
        {t('trendHint', { count: String(TREND_MATCHES) })}
      </p>
    </figure>
  );
}
