import type { ReactNode } from 'react';
import type { DiceStatistics, Fit } from '../../../stats/index.js';
import { BarChart } from '../../../web/ui/bar-chart.js';
import { type DiceSurvey, FALSE_ALARM_CHANCE, makeQuery } from '../protocol.js';
import { useAnswer } from './api.js';
import { FilterForm, useFilter } from './filter-form.js';
import { count, Heading, Loaded, MatchLink, Table } from './parts.js';

type Survey = DiceSurvey<DiceStatistics>;

const LOADINGS: Readonly<Record<string, string>> = {
  outcomes: 'some throws come too often',
  faces: 'some faces come too often',
  doubles: 'the share of doubles',
  pips: 'too many pips',
  pattern: 'throws follow from earlier ones',
};

function Chart({
  name,
  fit,
  labelOf,
}: {
  name: string;
  fit: Fit;
  labelOf(index: number): string;
}): ReactNode {
  const { observed, expected, pValue } = fit;
  const bars = observed.map((times, index) => ({
    label: labelOf(index),
    observed: times,
    expected: expected[index] ?? 0,
  }));
  const test = pValue === null ? 'too few throws for a test' : `p = ${pValue.toPrecision(2)}`;
  return <BarChart title={`${name}: ${test}`} bars={bars} />;
}

function Charts({ survey: { matches, statistics } }: { survey: Survey }): ReactNode {
  const { throws, outcomes, faces, doubles, streaks } = statistics;
  const longest = streaks.observed.length;
  return (
    <section className="card stack">
      <h2>
        {count(throws)} throws in {count(matches)} audited {matches === 1 ? 'match' : 'matches'}
      </h2>
      {throws > 0 && (
        <>
          <Chart
            name="The 36 outcomes"
            fit={outcomes}
            labelOf={(index) => `${Math.floor(index / 6) + 1}:${(index % 6) + 1}`}
          />
          <div className="thirds">
            <Chart name="Faces" fit={faces} labelOf={(index) => `${index + 1}`} />
            <Chart name="Doubles" fit={doubles} labelOf={(index) => (index === 0 ? 'doubles' : 'others')} />
            <Chart
              name="Streaks of doubles"
              fit={streaks}
              labelOf={(index) => `${index + 1}${index + 1 === longest ? '+' : ''}`}
            />
          </div>
          <p className="muted small">
            Dashes mark what fair dice give. Each p is of one chi-square test, and fair dice fall under 0.05
            in one test of twenty: look at enough players, and some will.
          </p>
        </>
      )}
    </section>
  );
}

function Uploads({ survey: { uploadsTested, improbable } }: { survey: Survey }): ReactNode {
  return (
    <section className="card stack">
      <h2>Improbable classic uploads</h2>
      <p className="muted">
        {improbable.length || 'None'} of {count(uploadsTested)} tested. If all were honest, the chance that
        any is listed is at most {FALSE_ALARM_CHANCE * 100}%. A player who only picks a good sequence from a
        few is not caught.
      </p>
      {improbable.length > 0 && (
        <Table
          label="Uploads"
          headings={['Where', 'Player', 'p, among all tested', 'p, alone', 'What stands out']}
        >
          {improbable.map(({ match, game, seat, player, loading, throws, pValue, adjustedPValue }) => (
            <tr key={`${match} ${game} ${seat}`}>
              <td>
                <MatchLink number={match} />, game {game}
              </td>
              <td>
                <bdi>{player}</bdi> ({seat})
              </td>
              <td>{adjustedPValue.toPrecision(2)}</td>
              <td>{pValue.toPrecision(2)}</td>
              <td>
                {LOADINGS[loading] ?? loading}, in the first {throws} throws
              </td>
            </tr>
          ))}
        </Table>
      )}
    </section>
  );
}

export default function DicePage(): ReactNode {
  const answer = useAnswer<Survey>(`/dice${makeQuery(useFilter())}`);
  return (
    <>
      <Heading title="Dice statistics">
        The rolls of finished matches that passed an audit. With a player, only that player's own.
      </Heading>
      <FilterForm action="Count" onSubmit={(_, isSame) => isSame && answer.mutate()} />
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
