import {
  CategoryScale,
  Chart,
  LinearScale,
  LineController,
  LineElement,
  PointElement,
  Tooltip,
} from 'chart.js';
import { type ReactNode, useEffect, useRef } from 'react';
import { prOf } from '../../engine/review/performance.js';
import { useLanguage, useText } from '../i18n.js';
import { usePreferences } from '../preferences.js';
import { useMedia } from '../ui/use-media.js';
import { type RatedMatch, TREND_MATCHES, trendOf } from './history.js';
import { progressText } from './text.js';
import { useDates } from './use-dates.js';

Chart.register(CategoryScale, LinearScale, LineController, LineElement, PointElement, Tooltip);

/** Takes the matches newest first. */
export function TrendChart({ matches }: { matches: readonly RatedMatch[] }): ReactNode {
  const [t, locale, { day }] = [useText(progressText), useLanguage(), useDates()];
  const canvas = useRef<HTMLCanvasElement>(null);
  const theme = usePreferences((preferences) => preferences.theme);
  const isSystemDark = useMedia('(prefers-color-scheme: dark)');

  // biome-ignore lint/correctness/useExhaustiveDependencies: a canvas does not follow the theme by itself
  useEffect(() => {
    if (!canvas.current) return undefined;
    const { color, fill, stroke, borderColor, fontFamily } = getComputedStyle(canvas.current);
    const ticks = { color, font: { family: fontFamily, size: 11 }, maxRotation: 0, maxTicksLimit: 5 };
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
    const chart = new Chart(canvas.current, {
      type: 'line',
      data: {
        labels: trend.map(({ match }) => day(match.playedAt)),
        datasets: [line('checker', fill, []), line('cube', stroke, [5, 4]), dots],
      },
      options: {
        locale,
        animation: false,
        maintainAspectRatio: false,
        interaction: { mode: 'index', intersect: false },
        scales: {
          x: { ticks, grid: { display: false } },
          y: {
            ticks: { ...ticks, format: { maximumFractionDigits: 1 } },
            beginAtZero: true,
            grid: { color: borderColor },
          },
        },
      },
    });
    return () => chart.destroy();
  }, [matches, t, theme, isSystemDark]);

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
