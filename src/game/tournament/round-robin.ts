import { type Fixture, fixtureOf } from './fixture.js';
import type { Tournament } from './state.js';

/** The circle method: the last place stays, and the others move on by one each round. With an odd number, one rests. */
export function roundRobinFixtures(state: Tournament, order: readonly number[]): Fixture[] {
  const circle = order.length - 1 + (order.length % 2);
  const fixtures: Fixture[] = [];
  for (let round = 0; round < circle; round++) {
    for (let table = 0; table < circle / 2; table++) {
      const places =
        table === 0 ? [round, circle] : [(round + table) % circle, (round - table + circle) % circle];
      fixtures.push(
        fixtureOf(
          state,
          'R',
          round + 1,
          table,
          places.map((place) => order[place] ?? null),
        ),
      );
    }
  }
  return fixtures;
}
