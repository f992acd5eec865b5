import { BarController, BarElement, Chart } from 'chart.js';
import type { ReactNode } from 'react';
import { useLanguage, useText } from '../i18n.js';
import { uiText } from './text.js';
import { useChart } from './use-chart.js';

Chart.register(BarController, BarElement);

export interface Bar {
  readonly label: string;
  readonly observed: number;
  readonly expected: number;
}

/** Counts as bars, each with a dash at what fair dice give. Import it only from pages that load lazily. */
export function BarChart({ title, bars }: { title: string; bars: readonly Bar[] }): ReactNode {
  const t = useText(uiText);
  const locale = useLanguage();
  const number = new Intl.NumberFormat(locale, { maximumFractionDigits: 1 });
  const description = bars
    .map(({ label, observed, expected }) => `${label}: ${observed} (${number.format(expected)})`)
    .join(', ');

  const canvas = useChart(description, ({ fill, stroke }) => ({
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
    ticks: { y: { precision: 0 } },
  }));

  return (
    <figure className="chart">
      <figcaption className="label">{title}</figcaption>
      <div>
        <canvas ref={canvas} role="img" aria-label={`${t('observed')} (${t('expected')}). ${description}`} />
      </div>
    </figure>
  );
}
