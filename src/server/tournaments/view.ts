import type { FixtureView, TournamentView } from '../../api/tournaments.js';
import { bySeat } from '../../game/rules/index.js';
import type { Standing } from '../../game/tournament/events.js';
import type { Fixture } from '../../game/tournament/fixture.js';
import { fixturesOf } from '../../game/tournament/schedule.js';
import { standingsOf } from '../../game/tournament/standings.js';
import { isOpen, lengthIn, type Tournament } from '../../game/tournament/state.js';
import { swissRounds } from '../../game/tournament/swiss.js';
import { currentNames } from '../accounts/index.js';
import type { Services } from '../services.js';
import { openCalls } from './calls.js';

/** The largest knockout fits, with its consolation. */
const FIXTURES_SHOWN = 400;

type Running = Pick<NonNullable<FixtureView['call']>, 'match' | 'score'>;

/** Everybody at a tournament asks every few seconds, and mostly nothing has happened. */
const derived = new WeakMap<Tournament, { fixtures: Fixture[]; standings: Standing[] }>();

export function scheduleOf(state: Tournament): { fixtures: Fixture[]; standings: Standing[] } {
  const known = derived.get(state);
  if (known) return known;
  const fixtures = fixturesOf(state);
  derived.set(state, { fixtures, standings: standingsOf(state, fixtures) });
  return scheduleOf(state);
}

/** Who takes part, with members under their present names. The record keeps those with which they came. */
export async function peopleOf(
  { database }: Services,
  { created: { organiser }, entrants }: Tournament,
): Promise<Pick<TournamentView, 'organiser'> & { entrants: Tournament['entrants'] }> {
  const names = await currentNames(database.prisma, [
    organiser.number,
    ...entrants.map(({ member }) => member),
  ]);
  return {
    organiser: { ...organiser, name: names.get(organiser.number) ?? organiser.name },
    entrants: entrants.map((entrant) => ({ ...entrant, name: names.get(entrant.member) ?? entrant.name })),
  };
}

async function runningMatches({ database }: Services, state: Tournament): Promise<Map<string, Running>> {
  const open = [...openCalls(state).keys()];
  if (open.length === 0) return new Map();
  const rows = await database.prisma.$queryRaw<
    { pairing: string; match: string; white: number; black: number }[]
  >`
    SELECT pairings.id AS pairing, matches.id AS match, white_score AS white, black_score AS black
    FROM pairings JOIN matches ON matches.id = pairings.match WHERE pairings.id = ANY(${open}::text[])`;
  return new Map(rows.map((row) => [row.pairing, { match: row.match, score: bySeat((seat) => row[seat]) }]));
}

/** `round` chooses among the rounds of a schedule that is too long to send whole. */
export async function viewOf(services: Services, state: Tournament, round?: number): Promise<TournamentView> {
  const { created, terms, stage, isPaused, drawn, acts, calls } = state;
  const { fixtures, standings } = scheduleOf(state);
  const running = await runningMatches(services, state);
  const describe = (fixture: Fixture): FixtureView => {
    const [call, length] = [calls.get(fixture.id), lengthIn(terms, fixture.id)];
    if (!call) return { ...fixture, length };
    const { called, deadline, decided, overruled } = call;
    const { match = null, score = null } = decided ?? running.get(called.pairing) ?? {};
    const how = overruled ? 'overruled' : (decided?.how ?? null);
    return {
      ...fixture,
      length,
      call: { opensAt: called.opensAt, deadline, match, score: match ? score : null, how },
    };
  };
  const chosen = round ?? (fixtures.find(({ winner }) => winner === undefined) ?? fixtures.at(-1))?.round;
  const shown = fixtures.filter(
    (fixture) =>
      fixtures.length <= FIXTURES_SHOWN || fixture.round === chosen || isOpen(calls.get(fixture.id)),
  );
  const rounds =
    terms.format === 'swiss' && drawn
      ? swissRounds(state, drawn.order.length)
      : (fixtures.findLast(({ bracket }) => bracket === 'R')?.round ?? 0);
  return {
    ...created,
    stage,
    isPaused,
    drawn,
    ...(await peopleOf(services, state)),
    acts,
    standings,
    rounds,
    isWhole: fixtures.length <= FIXTURES_SHOWN,
    now: services.clock.now(),
    fixtures: shown.map(describe),
  };
}
