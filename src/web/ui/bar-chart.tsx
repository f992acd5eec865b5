import {
  BarController,
  BarElement,
  CategoryScale,
  Chart,
  LinearScale,
  LineController,
  LineElement,
  PointElement,
  Tooltip,
} from 'chart.js';
import { type ReactNode, useEffect, useRef } from 'react';
import { useLanguage, useText } from '../i18n.js';
import { usePreferences } from '../preferences.js';
import { uiText } from './text.js';
import { useMedia } from './use-media.js';

Chart.register(
  BarController,
  BarElement,
  CategoryScale,
  LinearScale,
  LineController,
  LineElement,
  PointElement,
  Tooltip,
);

export interface Bar {
  readonly label: string;
  readonly observed: number;
  readonly expected: number;
}

/** Counts as bars, each with a dash at what fair dice give. Import it only from pages that load lazily. */
export function BarChart({ title, bars }: { title: string; bars: readonly Bar[] }): ReactNode {
  const t = useText(uiText);
  const locale = useLanguage();
  const canvas = useRef<HTMLCanvasElement>(null);
  const theme = usePreferences((preferences) => preferences.theme);
  const isSystemDark = useMedia('(prefers-color-scheme: dark)');
  const number = new Intl.NumberFormat(locale, { maximumFractionDigits: 1 });
  const description = bars
    .map(({ label, observed, expected }) => `${label}: ${observed} (${number.format(expected)})`)
    .join(', ');

  // biome-ignore lint/correctness/useExhaustiveDependencies: the description stands for the bars, and a canvas does not follow the theme by itself
  useEffect(() => {
    if (!canvas.current) return undefined;
    // The style sheet lends the canvas its colours through properties that the browser resolves.
    const { color, fill, stroke, borderColor, fontFamily } = getComputedStyle(canvas.current);
    const ticks = { color, font: { family: fontFamily, size: 11 } };
    const chart = new Chart(canvas.current, {
      data: {
        labels: bars.map(({ label }) => label),
        datasets: [
          {
            type: 'line',
            label: t('expected'),
            data: bars.map(({ expected }) => expected),
            showLine: false,
            pointStyle: 'line',
            pointRadius: Math.min(16, 90 / bars.length + 2),
            pointHoverRadius: 16,
            borderColor: stroke,
            borderWidth: 2,
            pointBorderWidth: 2,
          },
          {
            type: 'bar',
            label: t('observed'),
            data: bars.map(({ observed }) => observed),
            backgroundColor: fill,
            borderRadius: 4,
            maxBarThickness: 26,
          },
        ],
      },
      options: {
        locale,
        animation: false,
        maintainAspectRatio: false,
        interaction: { mode: 'index', intersect: false },
        scales: {
          x: { ticks, grid: { display: false }, border: { color: borderColor } },
          y: {
            beginAtZero: true,
            ticks: { ...ticks, precision: 0, maxTicksLimit: 5 },
            grid: { color: borderColor },
            border: { display: false },
          },
        },
      },
    });
    return () => chart.destroy();
  }, [description, t, theme, isSystemDark]);

  return (
    <figure className="chart">
      <figcaption className="label">{title}</figcaption>
      <div>
        <canvas ref={canvas} role="img" aria-label={`${t('observed')} (${t('expected')}). ${description}`} />
      </div>
    </figure>
  );
}
