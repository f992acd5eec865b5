import type { ReactNode } from 'react';
import { SEATS } from '../../game/rules/index.js';
import { countOwnRolls, diceStatistics, type Fit } from '../../game/stats/index.js';
import type { Report } from '../../verify/index.js';
import { useText } from '../i18n.js';
import type { Names } from '../table/wording.js';
import { type Bar, BarChart } from '../ui/bar-chart.js';
import { reportText } from './text.js';

function barOf(label: string, { observed, expected }: Fit, index: number): Bar {
  return { label, observed: observed[index] ?? 0, expected: expected[index] ?? 0 };
}

export function DiceCharts({ report, names }: { report: Report; names: Names }): ReactNode {
  const t = useText(reportText);
  const players = SEATS.map((seat) => ({
    seat,
    name: names[seat],
    ...diceStatistics(countOwnRolls(report.games, seat)),
  }));
  if (players.every(({ throws }) => throws === 0)) return null;
  return (
    <section className="card stack">
      <div>
        <h2>{t('luck')}</h2>
        <p className="muted small">{t('luckExplained')}</p>
      </div>
      <div className="dice-charts">
        {players.map(({ seat, name, throws, faces }) => (
          <BarChart
            key={seat}
            title={t('facesOf', { name, throws })}
            bars={faces.observed.map((_, index) => barOf(String(index + 1), faces, index))}
          />
        ))}
        <BarChart title={t('doubles')} bars={players.map(({ name, doubles }) => barOf(name, doubles, 0))} />
      </div>
    </section>
  );
}
