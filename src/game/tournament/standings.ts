import type { Standing, Terms } from './events.js';
import { type Fixture, isBye } from './fixture.js';
import type { Tournament } from './state.js';

interface Tally {
  readonly entrant: number;
  readonly opponents: number[];
  readonly beaten: number[];
  lost: number;
  byes: number;
  /** The last round that they have reached in each bracket. Its winner has reached one more than it has. */
  readonly reached: Record<Fixture['bracket'], number>;
}

function talliesOf(order: readonly number[], fixtures: readonly Fixture[]): Map<number, Tally> {
  const tallies = new Map(
    order.map((entrant): [number, Tally] => [
      entrant,
      { entrant, opponents: [], beaten: [], lost: 0, byes: 0, reached: { R: 0, C: 0 } },
    ]),
  );
  for (const fixture of fixtures) {
    const { white, black, winner, bracket, round } = fixture;
    for (const [own, other] of [
      [white, black],
      [black, white],
    ]) {
      const tally = own && tallies.get(own);
      if (!tally) continue;
      tally.reached[bracket] = round + Number(winner === own);
      if (isBye(fixture)) tally.byes += Number(winner === own);
      if (!other || winner === undefined) continue;
      tally.opponents.push(other);
      if (winner === own) tally.beaten.push(other);
      else tally.lost++;
    }
  }
  return tallies;
}

function marksIn(format: Terms['format'], tallies: ReadonlyMap<number, Tally>): (tally: Tally) => number[] {
  // In a round robin everybody rests equally often, so a rest earns nothing.
  const pointsOf = (entrant: number): number => {
    const tally = tallies.get(entrant);
    return tally ? tally.beaten.length + (format === 'swiss' ? tally.byes : 0) : 0;
  };
  const sum = (entrants: readonly number[]): number =>
    entrants.reduce((total, entrant) => total + pointsOf(entrant), 0);
  return ({ entrant, opponents, beaten, reached }) => {
    const points = pointsOf(entrant);
    if (format === 'knockout') return [reached.R, reached.C];
    if (format === 'swiss') return [points, sum(opponents), sum(beaten)];
    return [points, beaten.filter((other) => pointsOf(other) === points).length, sum(beaten)];
  };
}

/** Best first. Those who are level on every mark share a place, and stand in the order of the draw. */
export function standingsOf({ drawn, terms }: Tournament, fixtures: readonly Fixture[]): Standing[] {
  const tallies = talliesOf(drawn?.order ?? [], fixtures);
  const marksOf = marksIn(terms.format, tallies);
  const rows = [...tallies.values()].map((tally) => ({
    entrant: tally.entrant,
    won: tally.beaten.length,
    lost: tally.lost,
    byes: tally.byes,
    marks: marksOf(tally),
  }));
  type Row = (typeof rows)[number];
  const compare = (one: Row, other: Row): number =>
    other.marks.map((mark, index) => mark - (one.marks[index] ?? 0)).find(Boolean) ?? 0;
  rows.sort(compare);
  return rows.map((row) => ({ place: rows.findIndex((first) => compare(first, row) === 0) + 1, ...row }));
}
