import type { Agenda } from '../../../api/leagues.js';
import { arrangementOf, whoTried } from '../../../game/tournament/arrangement.js';
import type { Fixture } from '../../../game/tournament/fixture.js';
import type { Tournament } from '../../../game/tournament/state.js';
import type { Services } from '../../services.js';
import { describer, scheduleOf } from '../view.js';
import { waitMsOf } from './appointments.js';
import { stepsIn } from './diary.js';

export const MOST_ARRANGEMENTS = 1000;

/** All matches of one entrant. Without one, those whose arrangements have changed most recently. */
export async function agendaOf(services: Services, state: Tournament, entrant?: number): Promise<Agenda> {
  const now = services.clock.now();
  const fixtures = state.terms.league ? scheduleOf(state).fixtures : [];
  const own = fixtures.filter(({ white, black }) => white === entrant || black === entrant);
  const rows = await services.database.prisma.leagueArrangement.findMany({
    where: { tournament: state.created.id, ...(entrant && { fixture: { in: own.map(({ id }) => id) } }) },
    orderBy: { changedAt: 'desc' },
    take: MOST_ARRANGEMENTS,
  });
  const stored = new Map(rows.map((row) => [row.fixture, stepsIn(row)]));
  const describe = await describer(services, state);
  const plansFor = (fixture: Fixture): Agenda['matches'][number] => {
    const [steps, missed] = [stored.get(fixture.id) ?? [], state.missed.get(fixture.id) ?? []];
    const isToPlay = state.stage === 'running' && fixture.winner === undefined;
    return {
      ...arrangementOf(isToPlay ? steps : [], waitMsOf(state), now),
      fixture: describe(fixture),
      steps,
      missed: missed.map(({ at, winner }) => ({ at, came: winner })),
      tried: whoTried(steps, missed),
    };
  };
  return { now, matches: (entrant ? own : fixtures.filter(({ id }) => stored.has(id))).map(plansFor) };
}
