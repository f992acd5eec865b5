// Who has won a match that was not played out, and what that does to a rating.
import { describe, expect, test } from 'vitest';
import { dutyOf } from '../../../../src/game/match/duty.js';
import { fold, judge, nextDeadline, seatedPlayer } from '../../../../src/game/match/index.js';
import { opponentOf } from '../../../../src/game/rules/index.js';
import { afterTurns, resignGame } from '../../../support/match-files.js';
import { Simulation } from '../../../support/simulation.js';

const RATED = { rated: true, member: 7 };

async function seated(created, joined = { member: 9 }) {
  const match = new Simulation({ dice: 'live', created });
  await match.act({ type: 'player-joined', black: { name: 'Bob', bot: true }, ...joined });
  return match;
}

const runOut = (match) => match.wait(nextDeadline(match.state) - match.now);

describe('a rated match', () => {
  const commit = (match) => match.serveDice();
  const resign = (seat) => (match) => match.must(seat, { type: 'resign-match' });
  const abort = (match) => match.act({ type: 'match-aborted', reason: 'test' });

  // biome-ignore format: a table
  test.each([
    ['is resigned in play', [(match) => match.start(), resign('white')], 'resignation', 'black'],
    ['white leaves before the dice are bound', [resign('white')], 'cancelled', 'black'],
    ['black leaves while white is awaited', [commit, commit, runOut, resign('black')], 'cancelled', 'white'],
    ['black never commits to', [commit, runOut], 'cancelled', 'white'],
    ['neither commits to', [runOut], 'cancelled', null],
    ['white never throws in', [commit, commit, runOut, runOut], 'cancelled', 'black'],
    ['is aborted', [commit, abort], 'aborted', null],
  ])('that %s', async (_name, steps, reason, winner) => {
    const match = await seated(RATED);
    for (const step of steps) await step(match);
    expect(match.events.at(-1).reason).toBe(reason);
    expect(match.events.at(-1).result).toEqual({
      variant: 'backgammon',
      length: 3,
      white: { member: 7, bot: false },
      black: { member: 9, bot: true },
      winner,
    });
  });

  test.each([
    ['friendly', { member: 7 }, { member: 9 }],
    ['with a guest as white', { rated: true }, { member: 9 }],
    ['with a guest as black', RATED, {}],
  ])('is told from one %s, which may not be given a result', async (_name, created, joined) => {
    const match = await seated(created, joined);
    await resign('white')(match);
    const [before, ended] = [fold(match.events.slice(0, -1)), match.events.at(-1)];
    expect(ended).not.toHaveProperty('result');
    expect(judge(before, { ...ended, result: { winner: 'black' } }, {})?.about).toBe('score');
  });

  test('is held to its result', async () => {
    const match = await seated(RATED);
    await resign('white')(match);
    const [before, ended] = [fold(match.events.slice(0, -1)), match.events.at(-1)];
    const judged = (result) => judge(before, { ...ended, result }, {})?.about;
    expect([ended.result, undefined, { ...ended.result, winner: 'white' }].map(judged)).toEqual([
      undefined,
      'score',
      'score',
    ]);
  });
});

test('a seat shows its member, and a guest has none', async () => {
  const { state } = await seated({ member: 7 }, {});
  expect([seatedPlayer(state, 'white'), seatedPlayer(state, 'black')]).toStrictEqual([
    { name: 'Ann', bot: false, member: 7 },
    { name: 'Bob', bot: true },
  ]);
  expect(seatedPlayer(new Simulation().state, 'black')).toBeNull();
});

test.each([
  [0, null],
  [1, 'white'],
])('a second game to which %i players commit is abandoned, and won by %s', async (commits, winner) => {
  const match = await new Simulation().start();
  await resignGame(match, 'white');
  if (commits > 0) await match.serveDice();
  await runOut(match);
  expect(match.state.outcome).toEqual({ winner, reason: 'abandoned' });
});

describe("at the very end of a match's life", () => {
  const lastMoment = (state, now) => dutyOf({ ...state, expiresAt: now }, now);

  test('an open game expires', async () => {
    const { state } = await new Simulation().start();
    expect(lastMoment(state, state.at)).toMatchObject({ winner: null, reason: 'expired' });
  });

  test('a game that is won is still scored, and a clock that has run out still loses', async () => {
    const match = await new Simulation({ length: 1 }).playUntil(afterTurns(1));
    const { state } = match;
    expect(lastMoment(state, nextDeadline(state))).toMatchObject({
      winner: opponentOf(state.table.turn),
      reason: 'timeout',
    });
    await resignGame(match, 'white');
    const [won, scored] = [-2, -1].map((end) => fold(match.events.slice(0, end)));
    expect(lastMoment(won, won.at)).toMatchObject({ type: 'game-ended', winner: 'black' });
    expect(lastMoment(scored, scored.at)).toMatchObject({ winner: 'black', reason: 'score' });
  });
});
