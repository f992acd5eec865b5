// The circle method: the last place stays, and the others move on by one each round. With an odd number, one rests.
import { type Fixture, fixtureOf, isMeeting, type Meeting } from './fixture.js';
import { isBusy, roundOf, type Tournament } from './state.js';

type Division = readonly number[];

const roundsOf = ({ length }: Division): number => length - 1 + (length % 2);
const tablesOf = ({ length }: Division): number => Math.ceil(length / 2);

/** Rounds and tables count from 0 here. A division's tables are numbered on from those of the one above. */
function circleFixture(state: Tournament, round: number, table: number): Fixture | undefined {
  let own = table;
  for (const division of state.divisions) {
    const circle = roundsOf(division);
    if (own < tablesOf(division)) {
      if (round >= circle) return undefined;
      const places = own === 0 ? [round, circle] : [(round + own) % circle, (round - own + circle) % circle];
      const players = places.map((place) => division[place] ?? null);
      return fixtureOf(state, 'R', round + 1, table, players);
    }
    own -= tablesOf(division);
  }
  return undefined;
}

export function roundRobinFixtures(state: Tournament): Fixture[] {
  const rounds = Math.max(...state.divisions.map(roundsOf));
  const tables = state.divisions.reduce((sum, division) => sum + tablesOf(division), 0);
  return Array.from({ length: rounds * tables }, (_, index) =>
    circleFixture(state, Math.floor(index / tables), index % tables),
  ).filter((fixture) => fixture !== undefined);
}

/** One match, at a cost that does not grow with the schedule. */
export function meetingAt(state: Tournament, id: string): Meeting | undefined {
  const [round, table] = [roundOf(id), Number(id.split('-')[1])];
  const fixture = round > 0 && table > 0 ? circleFixture(state, round - 1, table - 1) : undefined;
  return fixture?.id === id && isMeeting(fixture) ? fixture : undefined;
}

/** In a round robin: whether they are free, and all their matches before this round are decided. */
export function hasReached(state: Tournament, entrant: number, { round }: Fixture): boolean {
  const [order = []] = state.divisions;
  const [circle, place] = [roundsOf(order), order.indexOf(entrant)];
  for (let earlier = (state.positions.get(entrant)?.round ?? 1) - 1; earlier < round - 1; earlier++) {
    const steps = place === circle ? 0 : (place - earlier + circle) % circle;
    if (circleFixture(state, earlier, Math.min(steps, circle - steps))?.winner === undefined) return false;
  }
  return !isBusy(state, entrant);
}
