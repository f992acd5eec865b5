// A match between friends waits for both, can be paused, and may have no clock.
import { expect, test, vi } from 'vitest';
import { createMatch, getMatch, joinMatch, memoryStore } from '../../../src/entry/client.js';
import { seatOnClock } from '../../../src/game/match/index.js';
import { opponentOf } from '../../../src/game/rules/index.js';
import { reportOn } from '../../support/evidence.js';
import { clientInTest, playersInTest, serverWithClock } from '../../support/installation.js';
import { follow } from '../../support/news.js';
import { playOut, startGame } from '../../support/players.js';

const DAY_MS = 24 * 3600_000;
const TERMS = { name: 'Ann', variant: 'long-nardy', length: 1 };

async function start() {
  const server = await serverWithClock({ AUDIT_SECONDS: '0' });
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

test('a table that is open to anybody has a clock, and no pause', async () => {
  const { url } = await start();
  await expect(createMatch(url, { ...TERMS, listed: true, clock: 'none' })).rejects.toThrow('needs a clock');
  const { mover } = await startGame(await playersInTest(url, { listed: true }));
  await expect(mover.wantPause(true)).rejects.toThrow('cannot be paused');
});
