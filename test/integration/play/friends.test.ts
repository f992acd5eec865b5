// A match between friends waits for both, can be paused, and may have no clock.
import { expect, test, vi } from 'vitest';
import { createMatch, getMatch, joinMatch, memoryStore } from '../../../src/entry/client.js';
import { positionOf, seatOnClock } from '../../../src/game/match/index.js';
import { LIMITS } from '../../../src/game/protocol/index.js';
import { legalPlays, opponentOf } from '../../../src/game/rules/index.js';
import { askForPause, isThrowing } from '../../../src/web/online/pause/ask-for-pause.js';
import { reportOn } from '../../support/evidence.js';
import { clientInTest, playersInTest, serverWithClock } from '../../support/installation.js';
import { follow } from '../../support/news.js';
import { playOut, startGame } from '../../support/players.js';

const DAY_MS = 24 * 3600_000;
const TERMS = { name: 'Ann', variant: 'long-nardy', length: 1 };

async function start(settings = {}) {
  const server = await serverWithClock({ AUDIT_SECONDS: '0', ...settings });
  const { url, clock, context } = server;
  // Days are skipped and not lived through, which must not count as an outage.
  vi.spyOn(context.uptime, 'downtimeSince').mockReturnValue(0);
  const pass = (ms) => {
    clock.skip(ms);
    return clock.advance(1000);
  };
  const presence = async (id) => (await fetch(`${url}/api/v1/matches/${id}/presence`)).json();
  return { ...server, pass, presence };
}

/** Runs on to the first roll that a player must ask for. */
async function playOpening(players) {
  const { mover: waiter, waiter: roller } = await startGame(players);
  const { table } = waiter.view.state;
  await waiter.play(legalPlays(table.variant, positionOf(table, table.turn), table.roll)[0].steps);
  await roller.until(({ state }) => state.table.phase === 'roll');
  return { roller, waiter };
}

test('an invitation is accepted after six days, and the match starts only when both are there', async () => {
  const { url, pass, presence } = await start();
  const white = await createMatch(url, TERMS);
  const { id, invite } = white;
  await pass(6 * DAY_MS);
  const stores = { white: memoryStore(), black: memoryStore() };
  const come = (ticket) => clientInTest({ server: url, ...ticket, store: stores[ticket.seat] });
  const black = await joinMatch(url, id, { name: 'Bob', invite });
  const news = await follow(url, [`match:${id}`]);

  for (const ticket of [black, white, black]) {
    const alone = await come(ticket);
    await news.hears(`match:${id}`);
    expect(await presence(id)).toMatchObject({ [ticket.seat]: true, [opponentOf(ticket.seat)]: false });
    await alone.requestSignature();
    expect(alone.view.events.at(-1).type).toBe('game-opened');
    alone.close();
    await expect.poll(() => presence(id)).toMatchObject({ white: false, black: false });
    await pass(2 * DAY_MS);
  }
  const players = { white: await come(white), black: await come(black) };
  const { mover } = await startGame(players);
  expect(mover.view.state.clocks.white.reserve).toBe(mover.view.state.terms.clock.reserveMs);
});

test('friends who never meet lose nothing when the week is over', async () => {
  const { url, pass } = await start();
  const { id, invite } = await createMatch(url, TERMS);
  await joinMatch(url, id, { name: 'Bob', invite });
  await pass(7 * DAY_MS);
  expect(await getMatch(url, id)).toMatchObject({ state: 'ended', winner: null, endReason: 'cancelled' });
});

test.each(['sealed', 'live'])(
  'a pause takes both to begin and both to end, and a match on %s dice is proved',
  async (dice) => {
    const { url } = await start();
    const players = await playersInTest(url, { dice });
    const { mover, waiter } = await startGame(players);
    const wish = async (client, wanted) => {
      await client.wantPause(wanted);
      return (await mover.until(({ state }) => state.seq === client.view.state.seq)).state;
    };
    expect(seatOnClock(await wish(mover, true))).toBe(mover.view.seat);
    await expect(mover.wantPause(true)).rejects.toMatchObject({ code: 'not-now' });
    expect((await wish(waiter, false)).pause).toEqual({ isOn: false, askedBy: null });
    await wish(mover, true);
    expect(seatOnClock(await wish(waiter, true))).toBeUndefined();
    await expect(mover.send({ type: 'offer-resignation', value: 1 })).rejects.toThrow('paused');
    expect((await wish(waiter, false)).pause.isOn).toBe(true);
    expect(seatOnClock(await wish(mover, false))).toBe(mover.view.seat);
    await playOut(players, 1, { doubles: 0 });
    expect((await reportOn(url, players)).verdict).toBe('proved');
  },
);

test('a roll that a pause has crossed is thrown after it, and one may resign in a pause', async () => {
  const { url } = await start();
  const players = await playersInTest(url, { dice: 'sealed' });
  const { roller, waiter } = await playOpening(players);
  const pause = async (wanted) => {
    for (const client of [roller, waiter]) await client.wantPause(wanted);
  };
  await pause(true);
  await expect(roller.roll()).rejects.toThrow('paused');
  await pause(false);
  await roller.until(({ state }) => state.table.phase !== 'roll');
  await pause(true);
  await waiter.resignMatch();
  await Promise.all([roller.finished(), waiter.finished()]);
  expect(roller.view.state.result).toEqual({ winner: roller.view.seat, reason: 'resignation' });
  expect(await reportOn(url, players)).toMatchObject({ verdict: 'proved', warnings: [] });
});

test("a tap on Pause that crosses the opponent's roll asks when the dice have fallen", async () => {
  const { url } = await start();
  const players = await playersInTest(url, { dice: 'sealed' });
  const { roller, waiter } = await playOpening(players);
  const wishes = vi.spyOn(waiter, 'wantPause');
  const rolled = roller.roll();
  // The waiter's device sends its share by itself, so the tap has to come with the very news of the roll.
  await waiter.until(({ state }) => isThrowing(state));
  await Promise.all([rolled, askForPause(waiter)]);
  expect(waiter.view.state).toMatchObject({ pause: { askedBy: waiter.view.seat } });
  expect(wishes.mock.settledResults.map(({ type }) => type)).toEqual(['rejected', 'fulfilled']);
  await waiter.resignMatch();
  await Promise.all([roller.finished(), waiter.finished()]);
  expect(await reportOn(url, players)).toMatchObject({ verdict: 'proved', warnings: [] });
});

test('one who asks for a pause too often is refused, and the match is still proved', async () => {
  const { url } = await start({ COMMANDS_PER_SECOND: '1000' });
  const players = await playersInTest(url);
  const { mover, waiter } = await startGame(players);
  for (let wish = 0; wish < LIMITS.pauseWishesInMatch; wish++) await mover.wantPause(wish % 2 === 0);
  await expect(mover.wantPause(true)).rejects.toMatchObject({ code: 'limit-reached' });
  await waiter.resignMatch();
  await Promise.all([mover.finished(), waiter.finished()]);
  expect(await reportOn(url, players)).toMatchObject({ verdict: 'proved' });
});

test('a pause costs no time, and one that lasts a week ends the match with no winner', async () => {
  const { url, pass } = await start();
  const [resumed, left] = [await playersInTest(url), await playersInTest(url)];
  for (const players of [resumed, left]) {
    const { mover, waiter } = await startGame(players);
    for (const client of [mover, waiter]) await client.wantPause(true);
  }
  const { clocks } = (await resumed.white.until(({ state }) => state.pause.isOn)).state;
  await pass(6 * DAY_MS);
  for (const client of [resumed.white, resumed.black]) await client.wantPause(false);
  expect(resumed.black.view.state).toMatchObject({ clocks, stage: 'play', pause: { isOn: false } });
  await pass(DAY_MS);
  await expect
    .poll(() => getMatch(url, left.id))
    .toMatchObject({ state: 'ended', winner: null, endReason: 'expired' });
  expect((await left.white.finished()).wasCalledOff).toBe(false);
});

test('with no clock, only a week away loses', async () => {
  const { url, pass } = await start();
  const players = await playersInTest(url, { clock: 'none' });
  const { waiter } = await startGame(players);
  await pass(6 * DAY_MS);
  expect((await getMatch(url, players.id)).state).toBe('playing');
  await pass(DAY_MS);
  await expect
    .poll(() => getMatch(url, players.id))
    .toMatchObject({ winner: waiter.view.seat, endReason: 'timeout' });
});

test('with no clock, one who rolls late has a whole week from when the dice fall', async () => {
  const { url, pass } = await start();
  const { roller } = await playOpening(await playersInTest(url, { clock: 'none' }));
  await pass(6 * DAY_MS);
  await roller.roll();
  const { state, seat } = await roller.until((view) => view.state.table.phase === 'move');
  expect(state.clocks[seat].delay).toBe(7 * DAY_MS);
});

test('a table that is open to anybody has a clock, and no pause', async () => {
  const { url } = await start();
  await expect(createMatch(url, { ...TERMS, listed: true, clock: 'none' })).rejects.toThrow('needs a clock');
  const { mover } = await startGame(await playersInTest(url, { listed: true }));
  await expect(mover.wantPause(true)).rejects.toThrow('cannot be paused');
});
