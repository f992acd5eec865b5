// What follows from the draw and the results so far. The server does it, and the verifier holds the server to it.
import type { EventBody, EventOf } from './events.js';
import { type Fixture, isMeeting, type Meeting } from './fixture.js';
import { knockoutFixtures } from './knockout.js';
import { areFree, deadlineOf, isPending } from './league.js';
import { hasReached, meetingAt, roundRobinFixtures } from './round-robin.js';
import { standingsOf } from './standings.js';
import { entrantOf, isOpen, type Tournament } from './state.js';
import { pairSwissRound, swissFixtures, swissRounds } from './swiss.js';

export function fixturesOf(state: Tournament): Fixture[] {
  const order = state.drawn?.order;
  if (!order) return [];
  switch (state.terms.format) {
    case 'knockout':
      return knockoutFixtures(state, order);
    case 'swiss':
      return swissFixtures(state);
    case 'round-robin':
      return roundRobinFixtures(state);
    case 'league':
      return roundRobinFixtures(state).filter(isMeeting);
  }
}

/**
 * Those that are to be called now: both players are known and free, and have no earlier match to play.
 * A league has none, since its players say when.
 */
export function dueFixtures(state: Tournament): Meeting[] {
  if (state.stage !== 'running' || state.isPaused || state.terms.league) return [];
  const undecided = fixturesOf(state).filter(({ winner }) => winner === undefined);
  const busy = new Set(
    undecided.flatMap(({ id, white, black }) => (isOpen(state.calls.get(id)) ? [white, black] : [])),
  );
  return undecided.filter((fixture): fixture is Meeting => {
    const { white, black } = fixture;
    if (!white || !black) return false;
    const isDue = !busy.has(white) && !busy.has(black);
    busy.add(white).add(black);
    return isDue;
  });
}

/** Whether the rules allow this call. A round robin's is checked by itself, since it has so many. */
export function mayCall(state: Tournament, { fixture, white, black, at }: EventOf<'called'>): boolean {
  const { stage, isPaused, terms } = state;
  const isIt = (meeting: Meeting): boolean =>
    meeting.id === fixture && meeting.white === white && meeting.black === black;
  if (terms.format === 'knockout' || terms.format === 'swiss') return dueFixtures(state).some(isIt);
  const meeting = meetingAt(state, fixture);
  if (stage !== 'running' || isPaused || !meeting || !isIt(meeting) || !isPending(state, meeting))
    return false;
  return terms.league
    ? areFree(state, meeting) && at <= deadlineOf(state, fixture) + terms.waitMinutes * 60_000
    : hasReached(state, white, meeting) && hasReached(state, black, meeting);
}

/** The next round of a Swiss, or the final standings, once every match so far is decided. */
export function dutyOf(state: Tournament): EventBody | undefined {
  const { stage, isPaused, drawn, terms, rounds } = state;
  if (stage !== 'running' || isPaused || !drawn) return undefined;
  const fixtures = fixturesOf(state);
  if (fixtures.some(({ winner }) => winner === undefined)) return undefined;
  const standings = standingsOf(state, fixtures);
  const points = new Map(standings.map(({ entrant, won, byes }) => [entrant, won + byes]));
  const ranked = drawn.order
    .filter((entrant) => !entrantOf(state, entrant).isOut)
    .sort((one, other) => (points.get(other) ?? 0) - (points.get(one) ?? 0));
  const goesOn =
    terms.format === 'swiss' && ranked.length > 1 && rounds.length < swissRounds(state, drawn.order.length);
  return goesOn
    ? { type: 'round-paired', pairs: pairSwissRound(state, ranked, fixtures) }
    : { type: 'finished', standings };
}

/** A round with a set time starts no earlier than that. */
export function openingOf({ terms, drawn }: Tournament, round: number, now: number): number {
  const setTime = (drawn?.at ?? 0) + (round - 1) * (terms.roundMinutes ?? 0) * 60_000;
  return Math.max(now + terms.breakSeconds * 1000, setTime);
}
