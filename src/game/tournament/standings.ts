import type { Standing } from './events.js';
import { byEntrant, type Fixture, isBye, isMeeting } from './fixture.js';
import { isShared, struckOut, withMoves } from './league.js';
import { MARKINGS } from './marks.js';
import { countsUnplayedAsPlayed, entrantOf, type Tournament } from './state.js';

type Row = Omit<Standing, 'place'>;

function compare(one: Row, other: Row): number {
  const byMarks = other.marks.map((mark, index) => mark - (one.marks[index] ?? 0));
  return [Number(!!one.hasDefaulted) - Number(!!other.hasDefaulted), ...byMarks].find(Boolean) ?? 0;
}

/** Those who are level on every mark share a place, and stand in the order of the draw. */
function ranked(rows: readonly Row[]): Standing[] {
  const standings: Standing[] = [];
  for (const row of rows.toSorted(compare)) {
    const above = standings.at(-1);
    standings.push({
      place: above && compare(above, row) === 0 ? above.place : standings.length + 1,
      ...row,
    });
  }
  return standings;
}

/** Best first, and in a league one division after the other. */
export function standingsOf(state: Tournament, schedule: readonly Fixture[]): Standing[] {
  const { league, format } = state.terms;
  const struck = league ? struckOut(state, schedule) : new Set<unknown>();
  const fixtures = schedule.filter(({ white, black }) => !struck.has(white) && !struck.has(black));
  const [fixturesFor, marksOf] = [byEntrant(fixtures), MARKINGS[format](state, fixtures)];

  const rowOf = (entrant: number): Row => {
    const own = fixturesFor(entrant).filter((one) => one.winner !== undefined && !isShared(state, one));
    const meetings = own.filter(isMeeting);
    const won = meetings.filter(({ winner }) => winner === entrant).length;
    const lost = meetings.length - won;
    const byes = own.filter((one) => isBye(one) && one.winner === entrant).length;
    const neverPlayed =
      (lost > 0 || entrantOf(state, entrant).isOut) && !own.some(({ isPlayed }) => isPlayed);
    const marks = marksOf(entrant);
    const hasDefaulted = league
      ? struck.has(entrant) || (neverPlayed && marks[0] === 0)
      : neverPlayed && !countsUnplayedAsPlayed(state);
    return { entrant, won, lost, byes, marks, ...(hasDefaulted && { hasDefaulted }) };
  };
  const tables = state.divisions.map((division) => ranked(division.map(rowOf)));
  return league ? withMoves(state, tables) : tables.flat();
}
