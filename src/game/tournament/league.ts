// A league is a round robin in divisions, whose players choose when to meet.
import type { League, Standing } from './events.js';
import { byEntrant, type Fixture, type Meeting } from './fixture.js';
import { entrantOf, isBusy, type Tournament } from './state.js';

/** Fills the divisions from the top, in the order of the draw. None has fewer than two players. */
export function divide(order: readonly number[], league: League | undefined): number[][] {
  const count = Math.min(league?.divisions ?? 1, Math.floor(order.length / 2));
  const rest = [...order];
  const divisions: number[][] = [];
  for (let left = count; rest.length > 0; left--) {
    const size = league?.sizes?.[divisions.length] ?? Math.ceil(rest.length / left);
    divisions.push(rest.splice(0, left === 1 || rest.length - size < 2 ? rest.length : size));
  }
  return divisions;
}

export function deadlineOf({ endsAt, deadlines }: Tournament, fixture: string | undefined): number {
  return Math.max(endsAt, deadlines.get(fixture ?? '') ?? 0);
}

/** It has no result, and is not called. */
export function isPending({ calls }: Tournament, { id, winner }: Fixture): boolean {
  return winner === undefined && !calls.has(id);
}

export function areFree(state: Tournament, { white, black }: Meeting): boolean {
  return !isBusy(state, white) && !isBusy(state, black);
}

/** Whether each of its players gets half a point. */
export function isShared({ terms, rulings }: Tournament, { id }: Fixture): boolean {
  return terms.league?.unplayed === 'half-each' && rulings.get(id)?.type === 'lapsed';
}

/** Those who have withdrawn with fewer than half of their matches played. Their matches count for nobody. */
export function struckOut({ entrants }: Tournament, fixtures: readonly Fixture[]): Set<number> {
  const fixturesFor = byEntrant(fixtures);
  const isStruck = (own: readonly Fixture[]): boolean =>
    2 * own.filter(({ isPlayed }) => isPlayed).length < own.length;
  return new Set(
    entrants.flatMap(({ number, isOut }) => (isOut && isStruck(fixturesFor(number)) ? number : [])),
  );
}

/** Says who goes up and down. Those who have withdrawn fill the places that go down first, and go nowhere. */
export function withMoves(state: Tournament, tables: readonly Standing[][]): Standing[] {
  const exchanged = (one: readonly Standing[] = [], other: readonly Standing[] = []): number =>
    Math.min(state.terms.league?.promoted ?? 0, Math.floor(Math.min(one.length, other.length) / 2));
  return tables.flatMap((table, index) => {
    const staying = table.filter(({ entrant }) => !entrantOf(state, entrant).isOut);
    const up = staying.slice(0, exchanged(table, tables[index - 1]));
    const down = staying.slice(table.length - exchanged(table, tables[index + 1]));
    return table.map((row) => ({
      ...row,
      division: index + 1,
      ...(up.includes(row) && { moves: 'up' as const }),
      ...(down.includes(row) && { moves: 'down' as const }),
    }));
  });
}

/** The seeds of the next season: in each division, those who came down, those who stayed, and those who came up. */
export function nextOrder(state: Tournament, standings: readonly Standing[]): number[] {
  const divisionOf = ({ division = 1, moves }: Standing): number =>
    division + Number(moves === 'down') - Number(moves === 'up');
  return standings
    .filter(({ entrant }) => !entrantOf(state, entrant).isOut)
    .sort((one, other) => divisionOf(one) - divisionOf(other))
    .map(({ entrant }) => entrant);
}
