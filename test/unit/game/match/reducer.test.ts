import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { storyOf } from '../../../../src/formats/story.js';
import { makeSequence, SCHEMES, throwsOf } from '../../../../src/game/dice/index.js';
import { advance, clocksNow, fold, judge, nextDeadline } from '../../../../src/game/match/index.js';
import { LIMITS } from '../../../../src/game/protocol/index.js';
import { bySeat, legalPlays, opponentOf, SEATS, VARIANTS } from '../../../../src/game/rules/index.js';
import vectors from '../../../fixtures/dice-vectors.json' with { type: 'json' };
import { PASSWORD, randomStrategy, Simulation, seededSequence, TIMING } from '../../../support/simulation.js';

const example = () => bySeat((seat) => seededSequence(seat, throwsOf(vectors.sequences[0][seat])));
const quiet = randomStrategy(1, { doubles: 0 });
const last = (match, type) => match.events.findLast((event) => event.type === type);

async function setUpTo(match, type) {
  await match.join();
  while (!last(match, type)) await match.serveDice();
  return match;
}

const toRollOf = (match, seat) =>
  match.playUntil(
    ({ table }) => table.phase === 'roll' && table.turn === seat && table.turnsPlayed > 0,
    quiet,
  );

async function concede(match, loser, value = 1) {
  await match.start();
  await match.must(loser, { type: 'offer-resignation', value });
  await match.must(opponentOf(loser), { type: 'accept-resignation' });
}

test.each([
  ['backgammon', ['white 5,4', 'black 2,2', 'white 4,6']],
  ['long-nardy', ['white 4,6', 'black 2,2', 'white 6,6']],
])('the worked example in %s', async (variant, turns) => {
  const match = await new Simulation({ variant, sequences: example }).playUntil(
    (s) => s.table.turnsPlayed === 3,
    quiet,
  );
  const [game] = storyOf(match.events).games;
  expect(game.draw.map(({ throws }) => throws.join(' '))).toEqual(['3,1 3,5', '5,2 4,2']);
  expect(game.draw[0].sources.map(({ places }) => places)).toEqual([
    { white: 8, black: null },
    { white: null, black: 6 },
  ]);
  expect(game.actions.map(({ seat, dice }) => `${seat} ${dice}`)).toEqual(turns);
});

describe('offsets', () => {
  test('freeze after 15 s at 1 for a player who picked nothing, and the game starts 3 s later', async () => {
    const match = await setUpTo(new Simulation(), 'archive-sealed');
    await match.wait(TIMING.offsetMs - 1);
    await match.must('black', { type: 'offset', offset: 5 });
    expect(last(match, 'offsets-frozen')).toBeUndefined();
    await match.wait(1);
    expect(last(match, 'offsets-frozen').offsets).toEqual({ white: 1, black: 5 });
    expect(await match.send('white', { type: 'offset', offset: 2 })).toMatchObject({
      code: 'offsets-frozen',
    });
    await match.wait(TIMING.startMs - 1);
    expect(match.state.stage).toBe('setup');
    await match.wait(1);
    expect(match.state.stage).toBe('play');
    expect(await match.send('white', { type: 'offset', offset: 2 })).toMatchObject({
      code: 'offsets-frozen',
    });
  });

  test('a change clears both Readys, a stale Ready is refused, and two Readys freeze at once', async () => {
    const match = await setUpTo(new Simulation(), 'archive-sealed');
    await match.must('white', { type: 'ready', offsets: { white: 1, black: 1 } });
    await match.must('black', { type: 'offset', offset: 3 });
    await match.must('black', { type: 'ready', offsets: { white: 1, black: 3 } });
    const stale = await match.send('white', { type: 'ready', offsets: { white: 1, black: 1 } });
    expect(stale).toMatchObject({ code: 'offsets-changed' });
    expect(last(match, 'offsets-frozen')).toBeUndefined();
    await match.must('white', { type: 'ready', offsets: { white: 1, black: 3 } });
    expect(match.state.dice.places).toEqual({ white: 3, black: 5 });
  });

  test('cannot be picked before the archive is announced', async () => {
    const match = await setUpTo(new Simulation(), 'uploaded');
    expect(await match.send('white', { type: 'offset', offset: 2 })).toMatchObject({ code: 'not-now' });
  });
});

describe('no second chances', () => {
  test('a player commits once, and uploads only when both have', async () => {
    const match = await setUpTo(new Simulation(), 'committed');
    const again = await match.send('white', { type: 'commit', commitment: 'a'.repeat(64) });
    expect(again).toMatchObject({ code: 'already-committed' });
    expect(await match.send('white', { type: 'upload' })).toMatchObject({ code: 'not-now' });
  });

  test.each([
    ['classic', 'uploaded', { winner: null, reason: 'cancelled' }],
    ['classic', 'archive-sealed', { winner: 'black', reason: 'resignation' }],
    ['live', 'game-started', { winner: null, reason: 'cancelled' }],
    ['live', 'revealed', { winner: 'black', reason: 'resignation' }],
  ])('%s: leaving after "%s" is %j', async (dice, type, outcome) => {
    const match = await setUpTo(new Simulation({ dice }), type);
    await match.must('white', { type: 'resign-match' });
    expect(match.events.at(-1)).toMatchObject({ type: 'match-ended', ...outcome, password: PASSWORD });
  });

  test('not committing cancels the first game, and forfeits a later one', async () => {
    const first = await setUpTo(new Simulation(), 'committed');
    await first.wait(TIMING.setupMs);
    expect(first.state.outcome).toEqual({ winner: null, reason: 'cancelled' });

    const later = new Simulation();
    await concede(later, 'white');
    await later.serveDice();
    await later.wait(TIMING.setupMs);
    expect(later.state.outcome).toEqual({ winner: 'white', reason: 'abandoned' });
  });

  test('a sequence that runs out annuls the game with no score, and the next one opens', async () => {
    const sixes = makeSequence(Array(1000).fill([6, 6]));
    const match = new Simulation({ sequences: (game) => (game === 1 ? bySeat(() => sixes) : undefined) });
    await setUpTo(match, 'game-annulled');
    expect(match.events.filter(({ type }) => type === 'drawn')).toHaveLength(993);
    expect(match.state).toMatchObject({ stage: 'setup', game: 2, score: { points: { white: 0, black: 0 } } });
  });

  test('a match that nobody joins, or that outlives its lifetime, releases its password', async () => {
    const lonely = new Simulation();
    await lonely.wait(TIMING.joinMs);
    expect(lonely.events.at(-1)).toMatchObject({ reason: 'cancelled', password: PASSWORD });

    const endless = await new Simulation({ timing: { ...TIMING, lifetimeMs: 60_000 } }).start();
    await endless.wait(60_000);
    expect(endless.events.at(-1)).toMatchObject({ reason: 'expired', winner: null, password: PASSWORD });
  });
});

describe('live', () => {
  test('between the reveals only the second reveal or a forfeit is allowed, on the clock of who owes it', async () => {
    const match = await toRollOf(new Simulation({ dice: 'live' }), 'white');
    expect(await match.send('black', { type: 'reveal', ...match.reveal('black') })).toMatchObject({
      code: 'not-now',
    });
    expect(await match.send('white', { type: 'roll' })).toMatchObject({ code: 'not-now' });
    await match.must('white', { type: 'roll', ...match.reveal('white') });
    for (const [seat, command] of [
      ['white', { type: 'double' }],
      ['black', { type: 'offer-resignation', value: 1 }],
      ['white', { type: 'reveal', ...match.reveal('white') }],
    ]) {
      expect(await match.send(seat, command)).toMatchObject({ code: 'not-now' });
    }
    const wrong = await match.send('black', { type: 'reveal', ...match.reveal('white') });
    expect(wrong).toMatchObject({ code: 'commitment-mismatch' });
    await match.wait(nextDeadline(match.state) - match.now);
    expect(match.state.outcome).toEqual({ winner: 'white', reason: 'timeout' });
  });
});

describe('the cube', () => {
  test.each(SEATS)('a drop at 3-1 scores for %s, who doubled', async (doubler) => {
    const match = new Simulation({ length: 7 });
    await concede(match, 'black', 3);
    await concede(match, 'white');
    await toRollOf(match, doubler);
    await match.must(doubler, { type: 'double' });
    await match.must(opponentOf(doubler), { type: 'drop' });
    expect(match.state.score.points).toEqual(
      doubler === 'white' ? { white: 4, black: 1 } : { white: 3, black: 2 },
    );
  });

  test('goes to the taker, and multiplies the win', async () => {
    const match = await toRollOf(new Simulation({ length: 7 }), 'white');
    await match.must('white', { type: 'double' });
    expect(await match.send('white', { type: 'take' })).toMatchObject({ code: 'out-of-turn' });
    await match.must('black', { type: 'take' });
    expect(await match.send('white', { type: 'double' })).toMatchObject({
      message: 'The cube belongs to black.',
    });
    await concede(match, 'black', 2);
    expect(match.state.score.points).toEqual({ white: 4, black: 0 });
  });

  test('rests for one game at match point, and is then dead for the leader', async () => {
    const match = new Simulation({ length: 3 });
    await concede(match, 'black', 2);
    await toRollOf(match, 'black');
    expect((await match.send('black', { type: 'double' })).message).toContain('Crawford');
    await concede(match, 'white');
    await toRollOf(match, 'white');
    expect((await match.send('white', { type: 'double' })).message).toContain('dead');
    await toRollOf(match, 'black');
    expect(await match.send('black', { type: 'double' })).toBeUndefined();
  });

  test('is not there in a match without it, nor before the first move', async () => {
    const plain = await toRollOf(new Simulation({ cube: false }), 'white');
    expect(await plain.send('white', { type: 'double' })).toMatchObject({ code: 'cube-not-available' });
    const nardy = await new Simulation({ variant: 'long-nardy', cube: true }).start();
    expect((await nardy.send(nardy.state.table.turn, { type: 'double' })).message).toContain('first move');
  });
});

describe('resigning a game', () => {
  test('ends the match only at its length', async () => {
    const match = new Simulation({ length: 3 });
    await concede(match, 'black', 2);
    expect(match.state.stage).toBe('setup');
    await concede(match, 'black');
    expect(match.state.outcome).toEqual({ winner: 'white', reason: 'score' });
  });

  test('can be declined, once a turn, and play goes on where it was', async () => {
    const match = await new Simulation({ sequences: example }).start();
    const { table } = match.state;
    await match.must('black', { type: 'offer-resignation', value: 1 });
    expect(await match.send('black', { type: 'accept-resignation' })).toMatchObject({ code: 'out-of-turn' });
    await match.must('white', { type: 'decline-resignation' });
    expect(await match.send('black', { type: 'offer-resignation', value: 2 })).toMatchObject({
      code: 'limit-reached',
    });
    expect(match.state.table).toMatchObject({ phase: 'move', turn: 'white', roll: table.roll });
  });

  test('has no triple loss in long nardy', async () => {
    const match = await new Simulation({ variant: 'long-nardy' }).start();
    expect((await match.send('black', { type: 'offer-resignation', value: 3 })).message).toContain(
      'no 3-fold win',
    );
  });
});

describe('the clock', () => {
  test('spends the delay first, once for the whole turn, then the reserve', async () => {
    const match = await toRollOf(new Simulation({ length: 1 }), 'black');
    await match.wait(10_000);
    await match.must('black', { type: 'roll' });
    await match.wait(7000);
    const { table } = match.state;
    const [play] = legalPlays('backgammon', { own: table.sides.black, opp: table.sides.white }, table.roll);
    await match.must('black', { type: 'play', steps: play.steps });
    expect(clocksNow(match.state, match.now + 1000)).toEqual({
      white: { delay: 11_000, reserve: 120_000 },
      black: { delay: 12_000, reserve: 115_000 },
    });
  });

  test('loses the whole match when it runs out, and not a millisecond sooner', async () => {
    const match = await new Simulation({ sequences: example }).start();
    await match.wait(12_000 + 360_000 - 1);
    expect(match.state.stage).toBe('play');
    await match.wait(1);
    expect(match.events.at(-1)).toMatchObject({ winner: 'black', reason: 'timeout', password: PASSWORD });
  });

  test('does not run while the server is down', async () => {
    const match = await new Simulation({ sequences: example }).start();
    await match.wait(3_600_000, 3_595_000);
    await match.act({ type: 'resignation-offered', seat: 'black', value: 1 }, 3_595_000);
    expect(match.events.at(-1).paused).toBe(3_595_000);
    expect(match.state.clocks.white.reserve).toBe(360_000);
  });
});

test('whatever the house decides, a judge with every secret accepts, and the fold is the same state', async () => {
  const terms = fc.record({
    seed: fc.nat(),
    variant: fc.constantFrom(...VARIANTS),
    dice: fc.constantFrom(...SCHEMES),
    cube: fc.boolean(),
    length: fc.integer({ min: 1, max: 4 }),
  });
  const holds = fc.asyncProperty(terms, async (options) => {
    const match = await new Simulation(options).playOut();
    let state;
    for (const event of match.events) {
      expect(judge(state, event, match.secretsOf(state?.game))).toBeUndefined();
      state = advance(state, event);
    }
    expect(state.outcome.reason).toBe('score');
    expect(fold(match.events)).toEqual(match.state);
  });
  await fc.assert(holds, { numRuns: 24 });
});

test('there is one Crawford game, also when the trailer comes to match point too', async () => {
  const match = new Simulation({ length: 3 });
  await concede(match, 'black', 2);
  await concede(match, 'white', 2);
  const opened = match.events.filter(({ type }) => type === 'game-opened');
  expect(opened.map(({ crawford }) => crawford)).toEqual([false, true, false]);
});

test('a match that reaches the most events allowed expires, and releases its password', async () => {
  const match = await new Simulation().start();
  match.state = { ...match.state, seq: LIMITS.eventsInMatch - 1 };
  await match.must('white', { type: 'offer-resignation', value: 1 });
  expect(match.events.at(-1)).toMatchObject({ reason: 'expired', password: PASSWORD });
});
