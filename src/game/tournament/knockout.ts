import { type Fixture, fixtureOf, isMatch, loserOf, type Slot } from './fixture.js';
import { countsUnplayedAsPlayed, entrantOf, type Tournament } from './state.js';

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

/** Each table of the first round sends its loser. One with no match sends its winner, if they lose their next. */
function consolationSlots(state: Tournament, main: readonly Fixture[], tables: number): Slot[] {
  return main.slice(0, tables).map((first, table) => {
    if (first.winner === undefined || isMatch(state, first)) return loserOf(first);
    const next = main[tables + Math.floor(table / 2)];
    // One who loses the final has no need of consolation.
    if (!next || next === main.at(-1) || first.winner === null) return null;
    if (next.winner === undefined) return undefined;
    return isMatch(state, next) && loserOf(next) === first.winner ? first.winner : null;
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
    ? [...main, ...bracketOf(state, 'C', consolationSlots(state, main, size / 2))]
    : main;
}

/** Who has won a bracket, once somebody has. One who has withdrawn wins no final that was not played. */
export function winnerOf(
  state: Tournament,
  fixtures: readonly Fixture[],
  bracket: Fixture['bracket'],
): number | undefined {
  const final = fixtures.findLast((fixture) => fixture.bracket === bracket);
  if (!final?.winner) return undefined;
  const stands = final.isPlayed || countsUnplayedAsPlayed(state) || !entrantOf(state, final.winner).isOut;
  return stands ? final.winner : undefined;
}
