import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { sha256Hex } from '../../../../src/game/dice/index.js';
import { apply } from '../../../../src/game/tournament/apply.js';
import { makeDraw } from '../../../../src/game/tournament/draw.js';
import { faultOf, namesake } from '../../../../src/game/tournament/fault.js';
import { isBye } from '../../../../src/game/tournament/fixture.js';
import { fixturesOf } from '../../../../src/game/tournament/schedule.js';
import { initialState } from '../../../../src/game/tournament/state.js';
import { decide, drawn, open, play, SECRET } from './simulation.js';

const holds = (most, check, numRuns = 25) =>
  fc.assert(fc.property(fc.integer({ min: 3, max: most }), fc.nat(), check), { numRuns });
const meetings = (fixtures) =>
  fixtures.filter((one) => !isBye(one)).map(({ white, black }) => [white, black].sort().join());

describe('the draw', () => {
  test('is the one that the manual gives for its example', () => {
    const closed = ['a', 'b', 'c'].map((digit, index) => ({
      entrant: index + 1,
      randomness: digit.repeat(64),
    }));
    expect(makeDraw(SECRET, closed).order).toEqual([3, 2, 1]);
  });

  test("one entrant's randomness makes each order as likely as any other", () => {
    const counts = {};
    for (let trial = 0; trial < 3000; trial++) {
      const { order } = makeDraw(
        SECRET,
        [1, 2, 3].map((entrant) => ({ entrant, randomness: entrant === 2 ? sha256Hex(`${trial}`) : SECRET })),
      );
      counts[order] = (counts[order] ?? 0) + 1;
    }
    expect(Object.values(counts).map((count) => Math.abs(count - 500) < 80)).toEqual(Array(6).fill(true));
  });
});

describe('a knockout', () => {
  const check = (players, seed) => {
    const { fixtures, standings } = play(players, { format: 'knockout', consolation: true }, seed);
    const main = fixtures.filter(({ bracket }) => bracket === 'R');
    expect(meetings(main)).toHaveLength(players - 1);
    expect(main.filter(isBye).every(({ round, winner }) => round === 1 && winner)).toBe(true);
    const [upper, lower] = [0, 1].map(
      (half) =>
        main.filter(
          (one, table) =>
            one.round === 1 && isBye(one) && Math.floor((table * 4) / (main.length + 1)) === half,
        ).length,
    );
    expect(Math.abs(upper - lower)).toBeLessThanOrEqual(1);
    expect(standings.slice(0, 2)).toMatchObject([
      { place: 1, entrant: main.at(-1).winner, lost: 0 },
      { place: 2 },
    ]);
    const lostFirst = standings
      .map(({ entrant }) => entrant)
      .filter((entrant) => {
        const first = main.find((one) => !isBye(one) && [one.white, one.black].includes(entrant));
        return first.winner !== entrant && first !== main.at(-1);
      });
    const consoled = fixtures
      .filter(({ id }) => id.startsWith('C1-'))
      .flatMap(({ white, black }) => [white, black]);
    expect(consoled.filter(Boolean).sort()).toEqual(lostFirst.sort());
  };
  test('has one champion, byes in the first round only and spread evenly, and consoles each who lost their first match', () =>
    holds(40, check));
  test('of 256 too', () => check(256, 1));

  test('a changed result takes back the next call, but not a match that was played', () => {
    const draft = drawn(4, { format: 'knockout' });
    const [one, other] = open(draft.state);
    for (const call of [one, other]) decide(draft, call, call.white);
    draft.add({ type: 'overruled', fixture: one.fixture, winner: one.black, reason: 'x' });
    draft.advance(() => 'p');
    const [final] = open(draft.state);
    expect(open(draft.state)).toMatchObject([{ white: one.black, black: other.white }]);
    decide(draft, final, final.white);
    expect(() => draft.add({ type: 'replayed', fixture: one.fixture, reason: 'x' })).toThrow(
      'later-match-played',
    );
    draft.add({ type: 'replayed', fixture: final.fixture, reason: 'x' });
    draft.advance(() => 'p');
    expect(open(draft.state)).toMatchObject([{ fixture: final.fixture }]);
  });
});

describe('a round robin', () => {
  test('has everybody meet once, and rest once if they are odd', () =>
    holds(14, (players, seed) => {
      const { fixtures, standings } = play(players, { format: 'round-robin' }, seed);
      expect([meetings(fixtures).length, new Set(meetings(fixtures)).size]).toEqual(
        Array(2).fill((players * (players - 1)) / 2),
      );
      expect(standings.map(({ won, lost, byes }) => [won + lost, byes])).toEqual(
        Array(players).fill([players - 1, players % 2]),
      );
    }));

  test('of 256 has its 32,640 matches, and calls the first 128', () => {
    const { state } = drawn(256, { format: 'round-robin' });
    expect([new Set(meetings(fixturesOf(state))).size, open(state).length]).toEqual([32_640, 128]);
  });

  test('breaks a tie by the match between those who are level', () => {
    const draft = drawn(4, { format: 'round-robin' });
    const winners = { '1,2': 2, '1,3': 1, '1,4': 1, '2,3': 2, '2,4': 4, '3,4': 3 };
    for (let [call] = open(draft.state); call; [call] = open(draft.state))
      decide(draft, call, winners[[call.white, call.black].sort()]);
    expect(draft.events.at(-1).standings.map(({ entrant, marks }) => [entrant, ...marks])).toEqual([
      [2, 2, 1, 3],
      [1, 2, 0, 2],
      [3, 1, 1, 1],
      [4, 1, 0, 2],
    ]);
  });
});

describe('a Swiss', () => {
  /** By trying every pairing. */
  const fewestRepeats = ([top, ...rest], met) =>
    top
      ? Math.min(
          ...rest.map(
            (other) =>
              met.includes([top, other].sort().join()) +
              fewestRepeats(
                rest.filter((one) => one !== other),
                met,
              ),
          ),
        )
      : 0;

  test('gives no second bye, and repeats no pairing where another exists', () =>
    holds(
      10,
      (players, seed) => {
        const { fixtures, state } = play(players, { format: 'swiss', rounds: 20 }, seed);
        const rested = fixtures.filter(isBye).map(({ white }) => white);
        expect(new Set(rested).size).toBe(rested.length);
        for (let round = 1; round <= state.rounds.length; round++) {
          const met = meetings(fixtures.filter((one) => one.round < round));
          const mayRest =
            players % 2 ? state.drawn.order.filter((one) => !rested.slice(0, round - 1).includes(one)) : [0];
          const fewest = Math.min(
            ...mayRest.map((resting) =>
              fewestRepeats(
                state.drawn.order.filter((one) => one !== resting),
                met,
              ),
            ),
          );
          expect(
            meetings(fixtures.filter((one) => one.round === round)).filter((pair) => met.includes(pair)),
          ).toHaveLength(fewest);
        }
      },
      60,
    ));

  test('of 256 pairs equal scores, and leaves one player unbeaten', () => {
    const { standings, fixtures } = play(256, { format: 'swiss' }, 1);
    expect(new Set(meetings(fixtures)).size).toBe(8 * 128);
    expect(standings.filter(({ lost }) => lost === 0)).toHaveLength(1);
  });
});

test.each(['knockout', 'round-robin', 'swiss'])(
  'a %s ends through no-shows and withdrawals, with a record that its own rules allow',
  (format) =>
    holds(12, (players, seed) => {
      const { state, events, standings } = play(players, { format, consolation: true }, seed, 0.15);
      const replayed = initialState(state.created);
      for (const event of events) {
        expect(faultOf(replayed, event)).toBeUndefined();
        if (event.type === 'called')
          expect([event.white, event.black].some((one) => replayed.entrants[one - 1].isOut)).toBe(false);
        apply(replayed, event);
      }
      expect(standings).toHaveLength(players);
    }),
);

test('names that differ in their vowel signs are two entrants, and a record that took them for one stays sound', () => {
  const state = initialState(drawn(3, { format: 'knockout' }).state.created);
  apply(state, { type: 'expected', entrant: 1, name: 'सुनील' });
  const faultIn = (entrant, name) => faultOf(state, { type: 'entered', entrant, name, bot: false });
  expect(namesake(state, 'सोनल')).toBeUndefined();
  expect([faultIn(2, 'सोनल'), faultIn(1, 'सोनल')]).toEqual([undefined, undefined]);
  expect([faultIn(2, 'सुनील'), faultIn(1, 'Ann')]).toEqual(['entry-taken', 'no-entrant']);
});
