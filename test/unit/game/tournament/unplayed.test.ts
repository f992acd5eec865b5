import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { apply } from '../../../../src/game/tournament/apply.js';
import { whoTried } from '../../../../src/game/tournament/arrangement.js';
import { faultOf } from '../../../../src/game/tournament/fault.js';
import { winnerOf } from '../../../../src/game/tournament/knockout.js';
import { fixturesOf } from '../../../../src/game/tournament/schedule.js';
import { standingsOf } from '../../../../src/game/tournament/standings.js';
import { initialState } from '../../../../src/game/tournament/state.js';
import { decide, drawn, open, play } from './simulation.js';

/** The draw is 1, 2, 3 and so on. */
const inOrder = (players, terms) =>
  drawn(players, { seeds: Array.from({ length: players }, (_, at) => at + 1), ...terms });

/** The lower number wins, unless that player is absent. */
function finish(draft, absent = []) {
  for (let [call] = open(draft.state); call; [call] = open(draft.state)) {
    const came = [call.white, call.black].filter((one) => !absent.includes(one));
    decide(draft, call, Math.min(...came), came.length === 2 ? 'score' : 'walkover');
  }
  return draft.events.at(-1).standings;
}

test('a match is not replayed once one of its players has withdrawn', () => {
  const draft = inOrder(4, { format: 'knockout' });
  decide(draft, open(draft.state)[0], 1);
  draft.add({ type: 'left', entrant: 1 });
  expect(() => draft.add({ type: 'replayed', fixture: 'R1-1', reason: 'x' })).toThrow('player-withdrawn');
});

test('neither of two semi-finalists who are withdrawn stands above one who played', () => {
  const draft = inOrder(4, { format: 'knockout' });
  for (const entrant of [1, 4]) draft.add({ type: 'removed', entrant, reason: 'x' });
  draft.add({ type: 'uncalled', fixture: 'R1-1' });
  expect(finish(draft).map(({ place, entrant }) => [place, entrant])).toEqual([
    [1, 2],
    [2, 3],
    [3, 1],
    [3, 4],
  ]);
});

test('one who draws a bye and never comes stays out of the consolation, and stands last', () => {
  const draft = inOrder(7, { format: 'knockout', consolation: true });
  const standings = finish(draft, [1]);
  const fixtures = fixturesOf(draft.state);
  expect(
    fixtures.filter(({ bracket, white, black }) => bracket === 'C' && [white, black].includes(1)),
  ).toEqual([]);
  expect(winnerOf(draft.state, fixtures, 'C')).toBe(5);
  expect(standings.map(({ entrant }) => entrant)).toEqual([2, 4, 3, 5, 6, 7, 1]);
});

describe('in a Swiss with an odd field', () => {
  test("a bye is worth its holder's points, up to half the rounds", () => {
    const standings = finish(inOrder(3, { format: 'swiss', rounds: 3 }));
    expect(standings.map(({ entrant, marks }) => [entrant, ...marks])).toEqual([
      [1, 3, 2 + 1 + 1.5, 2 + 1 + 1.5],
      [2, 2, 3 + 1 + 1.5, 1 + 1.5],
      [3, 1, 3 + 2 + 1, 1],
    ]);
  });

  test('one who has won by walkover gets no bye while another can', () => {
    const draft = inOrder(3, { format: 'swiss', rounds: 3 });
    decide(draft, open(draft.state)[0], 2, 'walkover');
    decide(draft, open(draft.state)[0], 3);
    expect(draft.state.rounds.map((pairs) => pairs.at(-1)[0]).slice(0, 2)).toEqual([3, 1]);
    const other = inOrder(5, { format: 'swiss', rounds: 5 });
    const [first, second] = open(other.state);
    decide(other, first, first.white);
    decide(other, second, second.black, 'walkover');
    finish(other);
    expect(other.state.rounds.slice(0, 4).map((pairs) => pairs.at(-1)[0])).not.toContain(second.black);
  });
});

test.each(Object.entries(JSON.parse(readFileSync('test/fixtures/tournaments-v1.json', 'utf8'))))(
  'a %s that version 0.2.0 ran, with walkovers and withdrawals, keeps its pairings and standings',
  (_format, [created, ...events]) => {
    const state = initialState(created);
    for (const event of events) {
      expect(faultOf(state, event)).toBeUndefined();
      apply(state, event);
    }
    expect(standingsOf(state, fixturesOf(state))).toEqual(events.at(-1).standings);
  },
);

test('checking a round robin looks at each match a fixed number of times, however many there are', () => {
  const looksPerMatch = (players) => {
    const { state, events, fixtures } = play(players, { format: 'round-robin' }, 1);
    const [replayed, looks] = [initialState(state.created), { count: 0 }];
    replayed.calls.get = (id) => {
      looks.count++;
      return Map.prototype.get.call(replayed.calls, id);
    };
    for (const event of events) {
      expect(faultOf(replayed, event)).toBeUndefined();
      apply(replayed, event);
    }
    return looks.count / fixtures.length;
  };
  expect(looksPerMatch(20)).toBeLessThan(1.5 * looksPerMatch(6));
});

const HOUR = 3600_000;
const step = (entrant, type, hour, ...times) => ({
  entrant,
  type,
  at: hour * HOUR,
  times: times.map((time) => time * HOUR),
});

test.each([
  ['nobody does anything', [], [], null],
  ['one proposes and gets no answer', [step(1, 'proposed', 0, 5, 48)], [], 1],
  ['the other only turns it down', [step(1, 'proposed', 0, 48), step(2, 'withdrawn', 1)], [], 1],
  ['the proposal gives less than a day', [step(1, 'proposed', 0, 23)], [], null],
  ['it is taken back at once', [step(1, 'proposed', 0, 48), step(1, 'withdrawn', 1)], [], null],
  ['one only offers to play at once', [step(1, 'offered', 0)], [], null],
  ['both propose', [step(1, 'proposed', 0, 48), step(2, 'proposed', 30, 90)], [], null],
  ['one comes alone', [step(1, 'proposed', 0, 48), step(2, 'accepted', 1)], [2], 2],
  ['neither comes the second time', [step(1, 'proposed', 0, 48), step(2, 'accepted', 1)], [2, null], null],
])('who tried, when %s', (_what, steps, came, tried) =>
  expect(
    whoTried(
      steps,
      came.map((winner) => ({ winner })),
    ),
  ).toBe(tried),
);
