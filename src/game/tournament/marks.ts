// What the places go by, in each format.
import { byEntrant, type Fixture, isMeeting, opponentIn } from './fixture.js';
import { winnerOf } from './knockout.js';
import { isShared } from './league.js';
import { countsUnplayedAsPlayed, entrantOf, type Tournament } from './state.js';

type Marking = (state: Tournament, fixtures: readonly Fixture[]) => (entrant: number) => number[];

const sum = (numbers: readonly number[]): number => numbers.reduce((total, one) => total + one, 0);

/** A round that was won without play counts only for one who plays on, or who wins the bracket. */
const knockoutMarks: Marking = (state, fixtures) => {
  const fixturesFor = byEntrant(fixtures);
  const winners = { R: winnerOf(state, fixtures, 'R'), C: winnerOf(state, fixtures, 'C') };
  return (entrant) => {
    const inBracket = (bracket: Fixture['bracket']): Fixture[] =>
      fixturesFor(entrant).filter((fixture) => fixture.bracket === bracket);
    const after = (fixture?: Fixture): number =>
      fixture ? fixture.round + Number(fixture.winner === entrant) : 0;
    const [main, consolation] = [inBracket('R'), inBracket('C')];
    if (countsUnplayedAsPlayed(state)) return [after(main.at(-1)), after(consolation.at(-1))];
    const counts = ({ isPlayed, winner, bracket }: Fixture): boolean =>
      isPlayed || winners[bracket] === entrant || (winner === undefined && !entrantOf(state, entrant).isOut);
    const last = main.at(-1);
    return [
      consolation.length > 0 ? 1 : after(main.findLast(counts)),
      after(consolation.findLast(counts)),
      Number(!!last && counts(last)),
    ];
  };
};

/** Everybody rests equally often, so a rest earns nothing. */
const roundRobinMarks: Marking = (state, fixtures) => {
  const meetingsOf = byEntrant(fixtures.filter(isMeeting));
  const scoreIn = (fixture: Fixture, entrant: number): number =>
    isShared(state, fixture) ? 0.5 : Number(fixture.winner === entrant);
  const points = state.entrants.map(({ number }) =>
    sum(meetingsOf(number).map((one) => scoreIn(one, number))),
  );
  return (entrant) => {
    const weighted = (weigh: (opponentPoints: number) => number): number =>
      sum(
        meetingsOf(entrant).map(
          (one) => scoreIn(one, entrant) * weigh(points[opponentIn(one, entrant) - 1] ?? 0),
        ),
      );
    const own = points[entrant - 1] ?? 0;
    return [own, weighted((theirs) => Number(theirs === own)), weighted((theirs) => theirs)];
  };
};

/** Unplayed rounds count as in article 16 of FIDE's tie-break regulations of March 2026. */
const swissMarks: Marking = (state, fixtures) => {
  const fixturesFor = byEntrant(fixtures);
  const rounds = state.rounds.length;
  const pointsOf = (entrant: number): number =>
    fixturesFor(entrant).filter(({ winner }) => winner === entrant).length;
  /** Only one who has withdrawn is left out of a round. */
  const unpaired = (entrant: number): number => rounds - fixturesFor(entrant).length;
  return (entrant) => {
    const points = pointsOf(entrant);
    const isOld = countsUnplayedAsPlayed(state);
    const withoutOpponent = isOld ? 0 : Math.min(points, rounds / 2);
    const worthOf = (fixture: Fixture): number => {
      if (!isMeeting(fixture)) return withoutOpponent;
      const opponent = opponentIn(fixture, entrant);
      if (isOld) return pointsOf(opponent);
      const adjusted = pointsOf(opponent) + unpaired(opponent) / 2;
      return fixture.isPlayed ? adjusted : Math.min(points, adjusted);
    };
    const decided = fixturesFor(entrant).filter(({ winner }) => winner !== undefined);
    return [
      points,
      sum(decided.map(worthOf)) + unpaired(entrant) * withoutOpponent,
      sum(decided.filter(({ winner }) => winner === entrant).map(worthOf)),
    ];
  };
};

export const MARKINGS = {
  knockout: knockoutMarks,
  'round-robin': roundRobinMarks,
  swiss: swissMarks,
  league: roundRobinMarks,
};
