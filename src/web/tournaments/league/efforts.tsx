import type { ReactNode } from 'react';
import type { Agenda, Plans } from '../../../api/leagues.js';
import { CELLS } from '../../../api/tournaments.js';
import { SEATS } from '../../../game/rules/index.js';
import { useText } from '../../i18n.js';
import { useLiveJson } from '../../news/use-live.js';
import { ErrorNotice } from '../../ui/notice.js';
import { FixtureFooter, type FixtureProps } from '../fixture-card.js';
import { Named, nameIn } from '../parts.js';
import { useAppointedTimes } from '../times.js';
import { History } from './history.js';
import { leagueText } from './text.js';

const EFFORTS = ['proposed', 'accepted', 'offered'];

function Effort({ plans, ...props }: FixtureProps & { plans: Plans }): ReactNode {
  const [t, time] = [useText(leagueText), useAppointedTimes()];
  const { view } = props;
  const { fixture, steps, missed, agreedAt, tried } = plans;
  const triesOf = (entrant: number): number =>
    steps.filter((step) => 'entrant' in step && step.entrant === entrant && EFFORTS.includes(step.type))
      .length + missed.filter(({ came }) => came === entrant).length;
  const isAtStake = view.terms.league?.unplayed === 'tried-wins' && fixture.winner === undefined;
  return (
    <li className="fixture">
      {SEATS.map((seat) => (
        <div key={seat}>
          <Named view={view} entrant={fixture[seat] ?? 0} />
          <span className="small">{t('tries', { count: triesOf(fixture[seat] ?? 0) })}</span>
        </div>
      ))}
      <p className="small">
        {agreedAt !== null
          ? t('agreed', { time: time(agreedAt) })
          : isAtStake && (tried ? t('wouldWin', { name: nameIn(view, tried) }) : t('wouldBothLose'))}
      </p>
      <History view={view} plans={plans} />
      <FixtureFooter fixture={fixture} {...props} />
    </li>
  );
}

/** The organiser's view of the unplayed matches about which somebody has done something. */
export function Efforts(props: FixtureProps): ReactNode {
  const t = useText(leagueText);
  const { id, league } = props.view;
  const { data, error } = useLiveJson<Agenda>(`/tournaments/${id}/arrangements`, `tournament:${id}`);
  if (!data) return <ErrorNotice error={error} />;
  const unplayed = data.matches.filter(({ fixture }) => !fixture.isPlayed && !fixture.call?.match);
  const cells = league?.divisions.flatMap((division) => [...division.cells.join('')]) ?? [];
  const toPlay = cells.filter((cell) => cell === CELLS.toPlay).length / 2;
  const untouched = toPlay - data.matches.filter(({ fixture }) => fixture.winner === undefined).length;
  if (unplayed.length === 0 && untouched <= 0) return null;
  return (
    <section className="stack tight">
      <h2>{t('efforts')}</h2>
      <p className="muted small">{t('effortsMean')}</p>
      <ul className="agenda">
        {unplayed.map((plans) => (
          <Effort key={plans.fixture.id} plans={plans} {...props} />
        ))}
      </ul>
      {untouched > 0 && <p>{t('untouched', { count: untouched })}</p>}
    </section>
  );
}
