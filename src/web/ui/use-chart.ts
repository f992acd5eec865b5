import {
  CategoryScale,
  Chart,
  type ChartData,
  LinearScale,
  LineController,
  LineElement,
  PointElement,
  Tooltip,
} from 'chart.js';
import { type RefObject, useEffect, useEffectEvent, useRef } from 'react';
import { useLanguage } from '../i18n.js';
import { usePreferences } from '../preferences.js';
import { useMedia } from './use-media.js';

Chart.register(CategoryScale, LinearScale, LineController, LineElement, PointElement, Tooltip);

interface Drawing {
  readonly data: ChartData<'line' | 'bar', (number | null)[]>;
  /** What each axis does with its ticks, beyond their colour and font. */
  readonly ticks: Partial<Record<'x' | 'y', object>>;
}

/**
 * The `ref` of a canvas, which is drawn again when `subject` changes. The style sheet lends the canvas its colours
 * through properties that the browser resolves, and `draw` is given those. Import it only from pages that load lazily.
 */
export function useChart(
  subject: unknown,
  draw: (style: CSSStyleDeclaration) => Drawing,
): RefObject<HTMLCanvasElement | null> {
  const canvas = useRef<HTMLCanvasElement>(null);
  const locale = useLanguage();
  const theme = usePreferences((preferences) => preferences.theme);
  const isSystemDark = useMedia('(prefers-color-scheme: dark)');
  const drawNow = useEffectEvent(draw);

  // biome-ignore lint/correctness/useExhaustiveDependencies: a canvas follows neither its subject nor the theme by itself
  useEffect(() => {
    if (!canvas.current) return undefined;
    const style = getComputedStyle(canvas.current);
    const { data, ticks } = drawNow(style);
    const type = { color: style.color, font: { family: style.fontFamily, size: 11 } };
    const rule = { color: style.borderColor };
    const chart = new Chart(canvas.current, {
      type: 'line',
      data,
      options: {
        locale,
        animation: false,
        maintainAspectRatio: false,
        interaction: { mode: 'index', intersect: false },
        scales: {
          x: { ticks: { ...type, ...ticks.x }, grid: { display: false }, border: rule },
          y: {
            ticks: { ...type, maxTicksLimit: 5, ...ticks.y },
            beginAtZero: true,
            grid: rule,
            border: { display: false },
          },
        },
      },
    });
    return () => chart.destroy();
  }, [subject, locale, theme, isSystemDark]);
  return canvas;
}
