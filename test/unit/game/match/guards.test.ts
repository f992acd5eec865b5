// The judge and the house share one reducer, so holding one to the other cannot show a guard that both lack.
import { describe, expect, test } from 'vitest';
import {
  actOf,
  afterPause,
  clocksNow,
  clockTerms,
  decide,
  diceWait,
  fold,
  judge,
  mayDouble,
  nextDeadline,
  refusalOf,
  rollersOf,
  seatActOf,
} from '../../../../src/game/match/index.js';
import { opponentOf } from '../../../../src/game/rules/index.js';
import { afterTurns } from '../../../support/match-files.js';
import { randomStrategy, Simulation, TIMING } from '../../../support/simulation.js';

const noCube = randomStrategy(1, { doubles: 0 });
const HASH = 'a'.repeat(64);
const JOIN = { type: 'player-joined', black: { name: 'Eve', bot: false } };
const offerBy = (seat) => ({ type: 'resignation-offered', seat, value: 1 });

/** A match in which `mover` is about to roll. */
async function atRoll(terms = {}) {
  const match = new Simulation({ length: 5, ...terms });
  await match.playUntil((state) => afterTurns(2)(state) && state.table.phase === 'roll', noCube);
  return { match, mover: match.state.table.turn, waiter: opponentOf(match.state.table.turn) };
}

test.for([
  { type: 'committed', commitment: HASH },
  { type: 'offset-picked', offset: 3 },
  { type: 'ready', offsets: { white: 4, black: 2 } },
  { type: 'revealed', share: HASH, next: 'b'.repeat(64) },
  { type: 'text-set', text: 'lucky' },
  { type: 'played', steps: [[13, 8]] },
  { type: 'resignation-offered', value: 2 },
  { type: 'doubled' },
])('a signature on $type covers all that the player chose, and nothing else', (fields) => {
  const act = { ...fields, seat: 'black' };
  expect(seatActOf({ ...act, seq: 9, at: 1, added: true }, 'classic')).toStrictEqual(act);
});

// biome-ignore format: a table
test.for([
  ['live', { type: 'roll', share: HASH, next: HASH }, 'revealed'],
  ['live', { type: 'roll', next: HASH }, 'thrown'],
  ['classic', { type: 'roll', share: HASH, next: HASH }, 'thrown'],
  ['classic', { type: 'reveal', share: HASH, next: HASH }, 'revealed'],
])('under %s dice, %j asks to have %s', ([dice, command, type]) => {
  expect(actOf(new Simulation({ dice }).state, 'white', command).type).toBe(type);
});

describe('a player is given', () => {
  test('the whole time of each step of the set-up', async () => {
    const match = await new Simulation().join();
    const spans = {};
    while (match.state.stage === 'setup') {
      spans[diceWait(match.state)?.for ?? 'start'] = nextDeadline(match.state) - match.now;
      await match.serveDice();
    }
    const { setupMs, offsetMs, startMs } = TIMING;
    expect(spans).toEqual({ commitment: setupMs, upload: setupMs, offsets: offsetMs, start: startMs });
  });

  test.each([
    ['fast', 8, 30],
    ['standard', 12, 120],
    ['relaxed', 30, 300],
  ])('on the %s clock %i s a turn, and %i s for each point', (preset, delay, reserve) => {
    expect(clockTerms(preset, 3)).toEqual({ preset, delayMs: delay * 1000, reserveMs: 3 * reserve * 1000 });
  });

  test('a new delay to answer an offer to resign', async () => {
    const { match, mover, waiter } = await atRoll();
    await match.wait(5000);
    await match.must(waiter, { type: 'offer-resignation', value: 1 });
    expect(clocksNow(match.state, match.now)[mover].delay).toBe(match.state.terms.clock.delayMs);
  });
});

describe('an act out of its time is refused', () => {
  test('before the opponent has come, and during the set-up', async () => {
    const match = new Simulation();
    expect(refusalOf(match.state, { type: 'committed', seat: 'white', commitment: HASH }).message).toMatch(
      /waits for an opponent/,
    );
    await match.join();
    expect(refusalOf(match.state, JOIN).code).toBe('match-full');
    expect(refusalOf(match.state, offerBy('white')).message).toBe('The game has not started.');
    expect(rollersOf(match.state)).toEqual([]);
  });

  test('in the wrong part of a turn', async () => {
    const { match, mover, waiter } = await atRoll();
    expect([mayDouble(match.state.table, mover), mayDouble(match.state.table, waiter)]).toEqual([
      true,
      false,
    ]);
    for (const type of ['took', 'dropped', 'resignation-accepted'])
      expect(refusalOf(match.state, { type, seat: mover }).message).toBe(
        `The game waits for ${mover} to roll.`,
      );
    await match.must(mover, { type: 'roll' });
    expect(rollersOf(match.state)).toEqual([]);
    for (const type of ['thrown', 'doubled'])
      expect(refusalOf(match.state, { type, seat: mover }).code).toBe('out-of-turn');
  });

  test('while a double or an offer waits for its answer', async () => {
    const [doubled, offered] = [await atRoll(), await atRoll()];
    await doubled.match.must(doubled.mover, { type: 'double' });
    await offered.match.must(offered.mover, { type: 'offer-resignation', value: 1 });
    for (const { match, waiter } of [doubled, offered]) {
      expect(refusalOf(match.state, offerBy(waiter)).code).toBe('out-of-turn');
      expect(rollersOf(match.state)).toEqual([]);
    }
  });

  test('after the end, when no deadline is left either', async () => {
    const { match, mover } = await atRoll();
    await match.must(mover, { type: 'resign-match' });
    for (const act of [
      { type: 'match-resigned', seat: mover },
      { type: 'match-aborted', reason: 'late' },
    ])
      expect(refusalOf(match.state, act).code).toBe('match-over');
    expect(nextDeadline(match.state)).toBe(Number.POSITIVE_INFINITY);
  });
});

describe('downtime', () => {
  test('moves each deadline that there is, and makes none', async () => {
    const waiting = new Simulation().state;
    expect(afterPause(waiting, 700)).toMatchObject({ timerAt: waiting.timerAt + 700, expiresAt: null });
    const { state } = (await atRoll()).match;
    expect(afterPause(state, 700)).toMatchObject({
      timerAt: null,
      expiresAt: state.expiresAt + 700,
      clocksAt: state.clocksAt + 700,
    });
    expect(nextDeadline({ ...state, expiresAt: state.at + 1 })).toBe(state.at + 1);
  });

  test('keeps a clock from running out', async () => {
    const { match } = await atRoll();
    const now = nextDeadline(match.state) + 699;
    expect(await decide(match.state, undefined, { now, paused: 700 }, match.house)).toEqual([]);
  });

  test('is claimed once, and never for more time than has passed', async () => {
    const { match, mover } = await atRoll();
    const { state } = match;
    const resign = { type: 'match-resigned', seat: mover };
    const [first, ...rest] = (await decide(state, resign, { now: state.at, paused: 700 }, match.house)).map(
      ({ event }) => event,
    );
    expect([first.at, first.paused, rest.map(({ paused }) => paused)]).toEqual([
      state.at + 700,
      700,
      [undefined],
    ]);
    expect(judge(state, first, {})).toBeUndefined();
    expect(judge(state, { ...first, paused: 701 }, {})).toMatchObject({
      about: 'order',
      message: 'Time runs backwards.',
    });
  });
});

describe('the judge names', () => {
  /** Its word on the first event of a type, changed so. */
  async function judged(type, change) {
    const { match } = await atRoll();
    await match.must('white', { type: 'resign-match' });
    const index = match.events.findIndex((event) => event.type === type);
    const event = match.events[index];
    return judge(
      index > 0 ? fold(match.events.slice(0, index)) : undefined,
      { ...event, ...change(event) },
      match.secretsOf(1),
    );
  }

  test.for([
    ['a gap', 'played', ({ seq }) => ({ seq: seq + 1 }), 'order'],
    ['a record with no beginning', 'match-created', () => JOIN, 'order'],
    [
      'one wrong offset of two',
      'offsets-frozen',
      ({ offsets }) => ({ offsets: { ...offsets, black: 6 } }),
      'offsets',
    ],
    ['a draw with a throw too few', 'drawn', ({ throws }) => ({ throws: throws.slice(0, 1) }), 'dice'],
    [
      'a draw with one wrong throw',
      'drawn',
      ({ throws: [own, [a, b]] }) => ({ throws: [own, [a, (b % 6) + 1]] }),
      'dice',
    ],
    ['a move that is not made', 'played', () => ({ steps: [] }), 'move'],
    ['the wrong winner', 'match-ended', () => ({ winner: 'white' }), 'score'],
    ['another password', 'match-ended', () => ({ password: 'other' }), 'password'],
  ])('%s', async ([, type, change, about]) => {
    expect(await judged(type, () => ({}))).toBeUndefined();
    expect((await judged(type, change))?.about).toBe(about);
  });
});
