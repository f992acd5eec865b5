import { CELLS, type FixtureView, type TournamentView } from '../../api/tournaments.js';
import { bySeat } from '../../game/rules/index.js';
import type { Standing } from '../../game/tournament/events.js';
import { byEntrant, type Fixture, isMeeting, opponentIn } from '../../game/tournament/fixture.js';
import { winnerOf } from '../../game/tournament/knockout.js';
import { deadlineOf, isShared, struckOut } from '../../game/tournament/league.js';
import { fixturesOf } from '../../game/tournament/schedule.js';
import { seedsAmong } from '../../game/tournament/seeds.js';
import { standingsOf } from '../../game/tournament/standings.js';
import { isOpen, lengthIn, type Tournament } from '../../game/tournament/state.js';
import { swissRounds } from '../../game/tournament/swiss.js';
import { currentNames } from '../accounts/index.js';
import { afterDrains } from '../node/drains.js';
import type { Services } from '../services.js';
import { openCalls } from './calls.js';
import { seasonAfter } from './records.js';

/** The largest knockout fits, with its consolation. */
const FIXTURES_SHOWN = 400;

type Live = Pick<NonNullable<FixtureView['call']>, 'deadline' | 'isHeldUp' | 'match' | 'score'>;

interface Schedule {
  readonly fixtures: Fixture[];
  readonly standings: Standing[];
  readonly divisions: NonNullable<TournamentView['league']>['divisions'];
}

function cellOf(state: Tournament, fixture: Fixture, entrant: number): string {
  if (fixture.winner === undefined) return CELLS.toPlay;
  if (isShared(state, fixture)) return CELLS.half;
  if (fixture.winner === entrant) return fixture.isPlayed ? CELLS.won : CELLS.wonUnplayed;
  return fixture.isPlayed ? CELLS.lost : CELLS.lostUnplayed;
}

function crossTables(state: Tournament, fixtures: Fixture[], standings: Standing[]): Schedule['divisions'] {
  const struck = struckOut(state, fixtures);
  const meetingsOf = byEntrant(
    fixtures.filter(isMeeting).filter(({ white, black }) => !struck.has(white) && !struck.has(black)),
  );
  return state.divisions.map((_, index) => {
    const entrants = standings.flatMap(({ entrant, division }) => (division === index + 1 ? entrant : []));
    const cells = entrants.map((own) => {
      const row = new Map(meetingsOf(own).map((one) => [opponentIn(one, own), cellOf(state, one, own)]));
      return entrants.map((other) => row.get(other) ?? CELLS.none).join('');
    });
    return { entrants, cells };
  });
}

/** Everybody at a tournament asks every few seconds, and mostly nothing has happened. */
const derived = new WeakMap<Tournament, Schedule>();

export function scheduleOf(state: Tournament): Schedule {
  const known = derived.get(state);
  if (known) return known;
  const fixtures = fixturesOf(state);
  const standings = standingsOf(state, fixtures);
  const divisions = state.terms.league ? crossTables(state, fixtures, standings) : [];
  derived.set(state, { fixtures, standings, divisions });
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

/** What the pairings of the open calls say: the deadline that will be applied, and the score of a match in play. */
export async function liveCalls(
  { database, drains, uptime, clock }: Services,
  state: Tournament,
): Promise<Map<string, Live>> {
  const open = [...openCalls(state).keys()];
  if (open.length === 0) return new Map();
  const rows = await database.prisma.$queryRaw<
    { pairing: string; opensAt: Date; checkInBy: Date; match: string | null; white: number; black: number }[]
  >`
    SELECT pairings.id AS pairing, opens_at AS "opensAt", check_in_by AS "checkInBy",
      matches.id AS match, white_score AS white, black_score AS black
    FROM pairings LEFT JOIN matches ON matches.id = pairings.match WHERE pairings.id = ANY(${open}::text[])`;
  const [spans, now] = [await drains.since(state.created.at), clock.now()];
  return new Map(
    rows.map((row) => {
      const opensAt = +row.opensAt;
      const window = { opensAt, deadline: +row.checkInBy + uptime.downtimeSince(opensAt, now) };
      const { deadline, isHeldUp } = afterDrains(spans, window, now);
      const held = isHeldUp && row.match === null && { isHeldUp };
      return [row.pairing, { deadline, ...held, match: row.match, score: bySeat((seat) => row[seat]) }];
    }),
  );
}

export async function describer(
  services: Services,
  state: Tournament,
): Promise<(fixture: Fixture) => FixtureView> {
  const { terms, calls, rulings } = state;
  const live = await liveCalls(services, state);
  return (fixture) => {
    const { id } = fixture;
    const inLeague = terms.league && { playBy: deadlineOf(state, id), ruling: rulings.get(id)?.type };
    const [call, described] = [calls.get(id), { ...fixture, ...inLeague, length: lengthIn(terms, id) }];
    if (!call) return described;
    const { called, decided, overruled } = call;
    const open = live.get(called.pairing);
    const { deadline = call.deadline, isHeldUp } = open ?? {};
    const { match = null, score = null } = decided ?? open ?? {};
    const how = overruled ? 'overruled' : (decided?.how ?? null);
    return {
      ...described,
      call: { opensAt: called.opensAt, deadline, isHeldUp, match, score: match ? score : null, how },
    };
  };
}

/** Chooses among the fixtures of a schedule that is too long to send whole. */
interface Part {
  readonly round?: number | undefined;
  readonly entrant?: number | undefined;
}

export async function viewOf(
  services: Services,
  state: Tournament,
  { round, entrant }: Part,
): Promise<TournamentView> {
  const { created, terms, stage, isPaused, drawn, acts, calls, named, endsAt } = state;
  const { fixtures, standings, divisions } = scheduleOf(state);
  const chosen = round ?? (fixtures.find(({ winner }) => winner === undefined) ?? fixtures.at(-1))?.round;
  const isChosen = (fixture: Fixture): boolean =>
    entrant ? fixture.white === entrant || fixture.black === entrant : fixture.round === chosen;
  const shown = fixtures.filter(
    (fixture) => fixtures.length <= FIXTURES_SHOWN || isChosen(fixture) || isOpen(calls.get(fixture.id)),
  );
  const present = state.entrants.filter(({ isOut }) => !isOut);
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
    namedSeeds: [...named.order],
    seeds: drawn ? (drawn.seeds ?? []) : seedsAmong(present, named.order, terms),
    ...(terms.format === 'knockout' && {
      champion: winnerOf(state, fixtures, 'R'),
      consolationWinner: winnerOf(state, fixtures, 'C'),
    }),
    league: terms.league && {
      endsAt,
      divisions,
      next: (await seasonAfter(services.database.prisma, created.id))?.id ?? null,
    },
    acts,
    standings,
    rounds,
    isWhole: fixtures.length <= FIXTURES_SHOWN,
    now: services.clock.now(),
    fixtures: shown.map(await describer(services, state)),
  };
}
