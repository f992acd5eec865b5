// What follows from the draw and the results so far. The server does it, and the verifier holds the server to it.
import type { EventBody } from './events.js';
import type { Fixture } from './fixture.js';
import { knockoutFixtures } from './knockout.js';
import { roundRobinFixtures } from './round-robin.js';
import { standingsOf } from './standings.js';
import { entrantOf, isOpen, type Tournament } from './state.js';
import { pairSwissRound, swissFixtures, swissRounds } from './swiss.js';

export function fixturesOf(state: Tournament): Fixture[] {
  const order = state.drawn?.order;
  if (!order) return [];
  if (state.terms.format === 'swiss') return swissFixtures(state);
  return state.terms.format === 'knockout'
    ? knockoutFixtures(state, order)
    : roundRobinFixtures(state, order);
}

export type DueFixture = Fixture & { readonly white: number; readonly black: number };

/** Those that are to be called now: both players are known and free, and have no earlier match to play. */
export function dueFixtures(state: Tournament, fixtures = fixturesOf(state)): DueFixture[] {
  if (state.stage !== 'running' || state.isPaused) return [];
  const undecided = fixtures.filter(({ winner }) => winner === undefined);
  const busy = new Set(
    undecided.flatMap(({ id, white, black }) => (isOpen(state.calls.get(id)) ? [white, black] : [])),
  );
  return undecided.filter((fixture): fixture is DueFixture => {
    const { white, black } = fixture;
    if (!white || !black) return false;
    const isDue = !busy.has(white) && !busy.has(black);
    busy.add(white).add(black);
    return isDue;
  });
}

/** The next round of a Swiss, or the final standings, once every match so far is decided. */
export function dutyOf(state: Tournament, fixtures = fixturesOf(state)): EventBody | undefined {
  const { stage, isPaused, drawn, terms, rounds } = state;
  if (stage !== 'running' || isPaused || !drawn || fixtures.some(({ winner }) => winner === undefined))
    return undefined;
  const standings = standingsOf(state, fixtures);
  const points = new Map(standings.map(({ entrant, won, byes }) => [entrant, won + byes]));
  const ranked = drawn.order
    .filter((entrant) => !entrantOf(state, entrant).isOut)
    .sort((one, other) => (points.get(other) ?? 0) - (points.get(one) ?? 0));
  const goesOn =
    terms.format === 'swiss' && ranked.length > 1 && rounds.length < swissRounds(state, drawn.order.length);
  return goesOn
    ? { type: 'round-paired', pairs: pairSwissRound(ranked, fixtures) }
    : { type: 'finished', standings };
}

/** A round with a set time starts no earlier than that. */
export function openingOf({ terms, drawn }: Tournament, round: number, now: number): number {
  const setTime = (drawn?.at ?? 0) + (round - 1) * (terms.roundMinutes ?? 0) * 60_000;
  return Math.max(now + terms.breakSeconds * 1000, setTime);
}
