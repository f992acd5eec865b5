import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import fc from 'fast-check';
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { checkRatings } from '../../../src/cli/ratings-check/check.js';
import { getMatchFile } from '../../../src/entry/client.js';
import { advance, judge } from '../../../src/game/match/index.js';
import { chanceToWin, NEWCOMER, stakeOf } from '../../../src/game/rating/formula.js';
import { getAppointment } from '../../../src/sdk/host.js';
import { chooseOpponent, SEEKING_MS } from '../../../src/server/seating/queue.js';
import { ManualClock } from '../../support/clock.js';
import { rawSocket, startGame } from '../../support/players.js';
import { runCli } from '../../support/processes.js';
import { SEED } from '../../support/seed.js';
import { startTestServer } from '../../support/server.js';
import { admin, beat, meet, SETTINGS, signUp, sitDown, Visitor } from './support.js';

const clock = new ManualClock();
let server, url, prisma, ann, bob, cid;

beforeAll(async () => {
  server = await startTestServer({ ...SETTINGS, MATCH_CREATION: 'anyone' }, { clock });
  ({ url } = server);
  ({ prisma } = server.context.database);
  [ann, bob, cid] = [await signUp(url, 'Ann'), await signUp(url, 'Boris'), await signUp(url, 'Cid')];
});
afterAll(() => server.close());

async function follow() {
  await clock.advance(5000);
  await server.context.followers.idle();
}

async function ratingOf({ me }) {
  await follow();
  return (await ann.ask(`GET /members/${me.number}/ratings`)).ratings[0];
}

describe('the formula', () => {
  const strength = fc.record({
    rating: fc.integer({ min: 500, max: 2500 }),
    deviation: fc.integer({ min: 20, max: 200 }),
    at: fc.constant(0),
  });

  test('gives the digits that the manual works out', () => {
    expect(stakeOf({ own: NEWCOMER, opponent: NEWCOMER, length: 5, at: 0 })).toEqual({
      win: 46.67,
      loss: -46.67,
    });
  });

  test('a win never costs, a loss never pays, and the favourite is surer over a longer match', () => {
    fc.assert(
      fc.property(strength, strength, fc.integer({ min: 1, max: 24 }), (own, opponent, length) => {
        const meeting = { own, opponent, length, at: 0 };
        const { win, loss } = stakeOf(meeting);
        expect(win >= 0 && loss <= 0).toBe(true);
        const edge = (of) => (chanceToWin(of) - 0.5) * Math.sign(own.rating - opponent.rating);
        expect(edge({ ...meeting, length: length + 1 })).toBeGreaterThanOrEqual(edge(meeting));
      }),
      { seed: SEED },
    );
  });
});

describe('a rated match', () => {
  test('changes the ratings by the stakes shown, also when the loser backs out at once', async () => {
    const stakes = await ann.ask(
      `GET /ratings/backgammon/stakes?white=${ann.me.number}&black=${bob.me.number}&length=5`,
    );
    const id = await beat(ann, bob, { length: 5 });
    expect(await ratingOf(ann)).toMatchObject({
      rating: 1500 + stakes.white.win,
      played: 1,
      won: 1,
      ranked: false,
    });
    expect(await ratingOf(bob)).toMatchObject({ rating: 1500 + stakes.black.loss, played: 1, won: 0 });
    expect(await ann.ask(`GET /matches/${id}`)).toMatchObject({
      rated: true,
      dice: 'sealed',
      allowsRematch: false,
    });
  });

  test('is lost by walking away, and changes nothing when an admin aborts it', async () => {
    const aborted = await meet(bob, cid);
    await startGame(aborted);
    await admin(url)(`POST /matches/${aborted.white.view.state.terms.number}/abort`, { reason: 'a fault' });
    const left = await meet(ann, cid, { clock: 'fast' });
    const { mover } = await startGame(left);
    for (const table of [left, aborted]) table.close();
    await clock.advance(left.white.view.state.terms.clock.reserveMs + 60_000);
    expect(await ratingOf(cid)).toMatchObject({ played: 1, won: mover === left.white ? 1 : 0 });
    expect((await ratingOf(bob)).played).toBe(1);
  });

  test('takes no unsigned act', async () => {
    const table = await meet(bob, cid);
    table.close();
    const socket = await rawSocket(url, table.id);
    await socket.ask({ type: 'hello', token: table.tokens[0] });
    expect(await socket.ask({ type: 'resign-match', id: '1', signature: undefined })).toMatchObject({
      error: { code: 'bad-signature' },
    });
    socket.socket.close();
    await admin(url)(`POST /matches/${table.white.view.state.terms.number}/abort`, {
      reason: 'to free both',
    });
  });

  test('cannot end with another result than its events give, nor can an unrated one be given any', async () => {
    for (const rated of [true, false]) {
      const { events } = JSON.parse(await getMatchFile(url, await beat(ann, bob, { rated }), 'record'));
      const [state, ending] = [events.slice(0, -1).reduce(advance, undefined), events.at(-1)];
      expect(judge(state, ending, {})).toBeUndefined();
      expect(judge(state, { ...ending, result: { ...ending.result, winner: 'black' } }, {})?.about).toBe(
        'score',
      );
    }
  });

  test('a pair whose matches are all given up is pointed out, and a settled person is ranked but no bot', async () => {
    const [feeder, program] = [await signUp(url, 'Feeder'), await (await signUp(url, 'Program')).program()];
    for (let round = 0; round < 8; round++)
      await (round % 2 ? beat(feeder, program, { length: 25 }) : beat(program, feeder, { length: 25 }));
    expect((await ratingOf(program)).deviation).toBeLessThan(130);
    expect((await ann.ask('GET /ratings/backgammon/leaders')).leaders.map(({ name }) => name)).toEqual([
      'Feeder',
    ]);
    expect((await admin(url)('GET /ratings/odd-pairs')).pairs).toMatchObject([
      { members: [{ name: 'Feeder' }, { name: 'Program' }], forfeited: 8 },
    ]);
    expect((await feeder.ask('GET /me/data')).rivalries).toMatchObject([{ played: 8, forfeited: 8 }]);
  });
});

describe('ratings check', () => {
  test("gets the published table, and lists an admin's correction", async () => {
    await admin(url)('POST /ratings/corrections', {
      member: ann.me.number,
      variant: 'backgammon',
      points: -40,
      reason: 'arranged',
    });
    await follow();
    const { status, stdout } = await runCli('.', ['ratings', 'check', '--url', url]);
    expect([status, stdout]).toEqual([
      0,
      expect.stringMatching(/Corrections: 1\.[\s\S]*member 1, backgammon, -40 points: arranged/),
    ]);
  });

  test('takes receipts and a mirror, and a receipt shows a loss that the site has left out', async () => {
    const folder = await mkdtemp(join(tmpdir(), 'fairgammon-'));
    onTestFinished(() => rm(folder, { recursive: true }));
    const table = await meet(await signUp(url, 'Winner'), await signUp(url, 'Loser'));
    await table.black.resignMatch();
    await table.black.until(({ state }) => state.stage === 'ended');
    table.close();
    await follow();
    const bytes = Buffer.from(JSON.stringify(table.black.receipt()));
    await writeFile(join(folder, 'mine.json'), bytes);
    await runCli(folder, ['log', 'watch', '--url', url, '--state', 'mirror.json']);
    expect(
      await runCli(folder, ['ratings', 'check', '--url', url, '--mirror', 'mirror.json', 'mine.json']),
    ).toMatchObject({
      status: 0,
      stdout: expect.stringMatching(/your receipt: mine.json[\s\S]*every entry of your mirror/),
    });
    const options = { receipts: [{ name: 'mine.json', bytes }], patienceMs: 0 };

    // The site forgets its last entry, and what came of it.
    const { pool } = server.context.database;
    const { place } = await prisma.ratingEntry.findFirst({ orderBy: { place: 'desc' } });
    await pool.query(
      `DELETE FROM rating_entries WHERE place = ${place}; DELETE FROM rating_points WHERE entry = ${place}; DELETE FROM ratings WHERE entry = ${place}`,
    );
    expect(await checkRatings(url)).not.toHaveProperty('difference');
    expect((await checkRatings(url, options)).difference).toMatch(
      'leave out or change the result of mine.json',
    );
  });

  test("does not pass a match in the user's name that has no receipt, unless they say that they lack some", async () => {
    const table = await meet(ann, bob);
    await table.black.resignMatch();
    table.close();
    await follow();
    const receipts = [{ name: 'mine.json', bytes: Buffer.from(JSON.stringify(table.black.receipt())) }];
    await expect(checkRatings(url, { receipts })).rejects.toThrow('no receipt of match 1,');
    expect((await checkRatings(url, { receipts, isPartial: true })).unreceipted).toContain(1);
  });

  test.each([
    [
      'a rating raised by a hundredth',
      'ratings',
      'UPDATE ratings SET rating = rating + 0.01 WHERE member = 2',
      /member 2 in backgammon rating/,
    ],
    ['a row left out', 'ratings', 'DELETE FROM ratings WHERE member = 3', /lacks member 3/],
    [
      'a row made up',
      'ratings',
      `INSERT INTO ratings SELECT 99, variant, rating, deviation, at, played, won, bot, entry, ranked FROM ratings WHERE member = 1`,
      /member 99/,
    ],
    [
      'a changed winner',
      'rating_entries',
      `UPDATE rating_entries SET body = replace(body, '"winner":"white"', '"winner":"black"') WHERE place = 1`,
      /Entry 1, match 1, is not the result that the public log has/,
    ],
    [
      'a result counted twice',
      'rating_entries',
      'UPDATE rating_entries SET body = (SELECT body FROM rating_entries WHERE place = 1) WHERE place = 2',
      /Entry 2, match 1, is counted twice/,
    ],
  ])('names %s', async (_lie, table, change, named) => {
    const { pool } = server.context.database;
    await pool.query(`CREATE TABLE honest AS TABLE ${table}; ${change}`);
    const found = await checkRatings(url);
    await pool.query(`DELETE FROM ${table}; INSERT INTO ${table} TABLE honest; DROP TABLE honest`);
    expect(found.difference).toMatch(named);
  });
});

describe('the pool', () => {
  const guest = (token) => {
    const visitor = new Visitor(url);
    return async (wish) =>
      (
        await visitor.ask('POST /pool', {
          variant: 'long-nardy',
          name: token,
          token: token.repeat(32),
          ...wish,
        })
      ).found;
  };
  const seek = async (member, length) =>
    (await member.ask('POST /pool', { variant: 'backgammon', length, rated: true })).found;

  test('takes the nearest rating within reach', () => {
    const [own, far, near] = [1500, 1850, 1250].map((rating) => ({ rating, createdAt: new Date(0) }));
    expect([0, 15_000, 60_000].map((now) => chooseOpponent(own, [far, near], now))).toEqual([
      undefined,
      near,
      near,
    ]);
  });

  test('pairs each of many guests who ask at once, and twice over, exactly once', async () => {
    const guests = [...'abcdefghij'].map(guest);
    const askAll = () => Promise.all([...guests, ...guests].map((ask) => ask({ length: 1 })));
    const found = await vi.waitUntil(async () => {
      const answers = await askAll();
      return answers.every(Boolean) && answers;
    }, 20_000);
    expect(new Set(found.map(({ token }) => token)).size).toBe(10);
    expect(await prisma.pairing.count({ where: { variant: 'long-nardy', state: 'waiting' } })).toBe(5);
  });

  test("does not give a member's seat to their program", async () => {
    const [one, other] = [await signUp(url, 'Seeker'), await signUp(url, 'Sought')];
    await seek(other, 21);
    const found = await seek(one, 21);
    expect([await seek(await one.program(), 21), await seek(one, 21)]).toEqual([null, found]);
    expect(found).not.toBeNull();
  });

  test('a new challenge calls off the pairing of the one that it replaces', async () => {
    const [one, other] = [await signUp(url, 'Fickle'), await signUp(url, 'Willing')];
    const challenge = () =>
      one.ask('POST /challenges', {
        member: other.me.number,
        variant: 'backgammon',
        length: 1,
        rated: false,
      });
    await other.ask(`POST /challenges/${(await challenge()).id}/accept`);
    await challenge();
    const where = { whiteMember: one.me.number };
    expect(await prisma.pairing.findMany({ where, orderBy: { number: 'asc' } })).toMatchObject([
      { state: 'ended' },
      { state: 'waiting', blackTokenHash: null },
    ]);
  });

  test('keeps apart other terms, bots, and one who has stopped asking; a guest gets no rated game', async () => {
    expect([
      await guest('k')({ length: 3 }),
      await guest('l')({ length: 5 }),
      await guest('m')({ length: 3, bot: true }),
    ]).toEqual([null, null, null]);
    await clock.advance(SEEKING_MS);
    expect(await guest('n')({ length: 3 })).toBeNull();
    await expect(guest('o')({ length: 3, rated: true })).rejects.toThrow('unauthorized');
  });

  test('widens with the wait, passes over a block, and lets either turn the pairing down', async () => {
    const [low, high, shunned] = [
      await signUp(url, 'Low'),
      await signUp(url, 'High'),
      await signUp(url, 'Shunned'),
    ];
    await admin(url)('POST /ratings/corrections', {
      member: high.me.number,
      variant: 'backgammon',
      points: 190,
      reason: 'test',
    });
    await shunned.ask(`POST /me/blocks/${low.me.number}`);
    expect([await seek(low, 7), await seek(shunned, 7), await seek(low, 7)]).toEqual([null, null, null]);
    await shunned.ask('POST /pool/leave', {});
    expect(await seek(high, 7)).toBeNull();
    await clock.advance(10_000);
    const found = await seek(high, 7);
    expect((await seek(low, 7)).pairing).toBe(found.pairing);
    await low.ask('POST /pool/leave', {});
    expect((await getAppointment({ server: url, ...found })).result.reason).toBe('cancelled');

    expect(await seek(high, 9)).toBeNull();
    await seek(low, 9);
    await clock.advance(10_000);
    const table = await sitDown(url, [await seek(low, 9), await seek(high, 9)]);
    expect(table.white.view.state.rated).toBe(true);
    await table.white.resignMatch();
    table.close();
    expect(await seek(low, 9)).toBeNull();
  });
});

test("a challenge is its two members' alone", async () => {
  const { id } = await ann.ask('POST /challenges', {
    member: bob.me.number,
    variant: 'backgammon',
    length: 3,
  });
  await expect(cid.ask(`POST /challenges/${id}/accept`)).rejects.toThrow('challenge-gone');
  await expect(cid.ask(`DELETE /challenges/${id}`)).rejects.toThrow('challenge-gone');
  await expect(ann.ask(`POST /challenges/${id}/accept`)).rejects.toThrow('forbidden');
  const [once, again] = await Promise.all([1, 2].map(() => bob.ask(`POST /challenges/${id}/accept`)));
  expect(again.found).toEqual(once.found);
});
