import type { ReactNode } from 'react';
import { makeQuery } from '../../api/admin.js';
import { type DiceSurvey, FALSE_ALARM_CHANCE } from '../../api/audit.js';
import type { Fit } from '../../game/stats/index.js';
import { useText } from '../i18n.js';
import { BarChart } from '../ui/bar-chart.js';
import { useAnswer } from './api.js';
import { FilterForm, useFilter } from './filter-form.js';
import { Heading, ListTable, Loaded, MatchLink } from './parts.js';
import { overviewText } from './text/overview-text.js';
import { useWords } from './words.js';

function Chart({
  name,
  fit,
  labelOf,
}: {
  name: string;
  fit: Fit;
  labelOf(index: number): string;
}): ReactNode {
  const t = useText(overviewText);
  const { observed, expected, pValue } = fit;
  const bars = observed.map((times, index) => ({
    label: labelOf(index),
    observed: times,
    expected: expected[index] ?? 0,
  }));
  const test = pValue === null ? t('tooFew') : `p = ${pValue.toPrecision(2)}`;
  return <BarChart title={`${name}: ${test}`} bars={bars} />;
}

function Charts({ survey: { matches, statistics } }: { survey: DiceSurvey }): ReactNode {
  const t = useText(overviewText);
  const { throws, outcomes, faces, doubles, streaks } = statistics;
  const longest = streaks.observed.length;
  return (
    <section className="card stack">
      <h2>{t('throwsIn', { throws, matches })}</h2>
      {throws > 0 && (
        <>
          <Chart
            name={t('outcomes')}
            fit={outcomes}
            labelOf={(index) => `${Math.floor(index / 6) + 1}:${(index % 6) + 1}`}
          />
          <div className="thirds">
            <Chart name={t('faces')} fit={faces} labelOf={(index) => `${index + 1}`} />
            <Chart
              name={t('doubles')}
              fit={doubles}
              labelOf={(index) => t(index === 0 ? 'doubles' : 'others')}
            />
            <Chart
              name={t('streaks')}
              fit={streaks}
              labelOf={(index) => `${index + 1}${index + 1 === longest ? '+' : ''}`}
            />
          </div>
          <p className="muted small">{t('chartsMean')}</p>
        </>
      )}
    </section>
  );
}

function Uploads({ survey: { uploadsTested, improbable } }: { survey: DiceSurvey }): ReactNode {
  const t = useText(overviewText);
  const words = useWords();
  return (
    <section className="card stack">
      <h2>{t('improbable')}</h2>
      <p className="muted">
        {t('improbableMeans', {
          listed: improbable.length,
          tested: uploadsTested,
          percent: FALSE_ALARM_CHANCE * 100,
        })}
      </p>
      {improbable.length > 0 && (
        <ListTable
          label={t('improbable')}
          headings={[t('where'), t('player'), t('pAmongAll'), t('pAlone'), t('standsOut')]}
        >
          {improbable.map(({ match, game, seat, player, loading, throws, pValue, adjustedPValue }) => (
            <tr key={`${match} ${game} ${seat}`}>
              <td>
                <MatchLink number={match} />, {t('game', { game })}
              </td>
              <td>
                <bdi>{player}</bdi> ({words.value(seat)})
              </td>
              <td>
                <span className="column-name">{t('pAmongAll')}: </span>
                {adjustedPValue.toPrecision(2)}
              </td>
              <td>
                <span className="column-name">{t('pAlone')}: </span>
                {pValue.toPrecision(2)}
              </td>
              <td className="prose">{t('inFirst', { loading: words.value(loading), throws })}</td>
            </tr>
          ))}
        </ListTable>
      )}
    </section>
  );
}

export default function DicePage(): ReactNode {
  const t = useText(overviewText);
  const answer = useAnswer<DiceSurvey>(`/dice${makeQuery(useFilter())}`);
  return (
    <>
      <Heading title={t('diceTitle')}>{t('diceHow')}</Heading>
      <FilterForm action={t('count')} onSubmit={(_, isSame) => isSame && answer.mutate()} />
      <Loaded answer={answer}>
        {(survey) => (
          <>
            <Charts survey={survey} />
            <Uploads survey={survey} />
          </>
        )}
      </Loaded>
    </>
  );
}
