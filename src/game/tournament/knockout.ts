import { type Fixture, fixtureOf, isBye, loserOf, type Slot } from './fixture.js';
import type { Tournament } from './state.js';

/** Places from 0 in a bracket's order: 0 7 3 4 1 6 2 5. The last places are the byes, so no two of those meet. */
function seeding(size: number): number[] {
  return size === 1 ? [0] : seeding(size / 2).flatMap((place) => [place, size - 1 - place]);
}

function bracketOf(
  state: Tournament,
  bracket: Fixture['bracket'],
  slots: readonly Slot[],
  round = 1,
): Fixture[] {
  if (slots.length < 2) return [];
  const fixtures = Array.from({ length: slots.length / 2 }, (_, table) =>
    fixtureOf(state, bracket, round, table, slots.slice(2 * table)),
  );
  return [
    ...fixtures,
    ...bracketOf(
      state,
      bracket,
      fixtures.map(({ winner }) => winner),
      round + 1,
    ),
  ];
}

/** Each table of the first round sends its loser; one with a bye sends its player, if they lose their next match. */
function consolationSlots(main: readonly Fixture[], tables: number): Slot[] {
  return main.slice(0, tables).map((fixture, table) => {
    if (!isBye(fixture)) return loserOf(fixture);
    const next = main[tables + Math.floor(table / 2)];
    // One who loses the final has no need of consolation.
    if (!next || next === main.at(-1)) return null;
    const loser = loserOf(next);
    return loser === undefined || loser === fixture.white ? loser : null;
  });
}

export function knockoutFixtures(state: Tournament, order: readonly number[]): Fixture[] {
  const size = 2 ** Math.ceil(Math.log2(order.length));
  const main = bracketOf(
    state,
    'R',
    seeding(size).map((place) => order[place] ?? null),
  );
  return state.terms.consolation
    ? [...main, ...bracketOf(state, 'C', consolationSlots(main, size / 2))]
    : main;
}
