import { expect, test } from 'vitest';
import { createMatch, getMatch, getMatchFile } from '../../../src/entry/client.js';
import { sha256Hex } from '../../../src/game/dice/index.js';
import { clockTerms } from '../../../src/game/match/index.js';
import { CLOCK_PRESETS, CLOSE, LIMITS } from '../../../src/game/protocol/index.js';
import { readConfig } from '../../../src/server/config.js';
import { downtimeBetween } from '../../../src/server/node/uptime.js';
import { timingOf } from '../../../src/server/play/authority/timing.js';
import { serverWithClock as start } from '../../support/installation.js';
import { rawSocket, seatPlayers, startGame, ticketsFor } from '../../support/players.js';

async function expectReleased(url, id, outcome) {
  await expect.poll(() => getMatch(url, id)).toMatchObject({ state: 'ended', ...outcome });
  const { events } = JSON.parse(await getMatchFile(url, id, 'record'));
  expect(sha256Hex((await getMatchFile(url, id, 'password')).trim())).toBe(events[0].terms.passwordHash);
}

test('offsets freeze and the game starts by the timer alone, and a match ends at the end of its life', async () => {
  const { url, clock, context } = await start({ START_SECONDS: '3', MATCH_SECONDS: '25' });
  const players = await seatPlayers(url);
  await players.white.until(({ state }) => state.dice?.archive);
  await clock.advance(14_999);
  expect(await (await context.rooms.get(players.id)).update()).toBe(clock.now() + 1);
  await clock.advance(3001);
  const { state } = await players.white.until((view) => view.state.stage === 'play');
  expect(state.dice.offsets).toEqual({ white: 1, black: 1 });
  await clock.advance(7000);
  await expectReleased(url, players.id, { endReason: 'expired', winner: null });
  players.close();
});

test('a match that nobody ever connects to is cancelled, and so is one whose players send no dice', async () => {
  const { url, clock, context } = await start({ LISTED_SECONDS: '20', SETUP_SECONDS: '20' });
  const lonely = await createMatch(url, { name: 'Ann', variant: 'backgammon', length: 1, listed: true });
  const silent = await ticketsFor(url, { listed: true });
  // Only the stored deadlines are left to find them by.
  context.rooms.evictIdle(Number.POSITIVE_INFINITY);
  await clock.advance(30_000);
  await expectReleased(url, silent.id, { endReason: 'cancelled' });
  await expectReleased(url, lonely.id, { endReason: 'cancelled' });
  expect(await context.database.prisma.job.count({ where: { kind: 'match' } })).toBe(0);
});

test('resignation, an abort and the clock each release the password', async () => {
  const { url, clock, context } = await start();
  const [resigned, aborted, late] = await Promise.all(
    [1, 2, 3].map(() => seatPlayers(url, { clock: 'fast' })),
  );
  const [, , { waiter }] = await Promise.all([resigned, aborted, late].map(startGame));
  await resigned.black.resignMatch();
  await (await context.rooms.get(aborted.id)).abort('a test');
  await expectReleased(url, resigned.id, { endReason: 'resignation', winner: 'white' });
  await expectReleased(url, aborted.id, { endReason: 'aborted', winner: null });

  const { delayMs, reserveMs } = waiter.view.state.terms.clock;
  await clock.advance(delayMs + reserveMs - 1);
  expect(await getMatch(url, late.id)).toMatchObject({ state: 'playing' });
  await clock.advance(2);
  await expectReleased(url, late.id, { endReason: 'timeout', winner: waiter.view.seat });
  expect((await waiter.finished()).alarm).toBeNull();
  for (const players of [resigned, aborted, late]) players.close();
});

test.each(CLOCK_PRESETS)('on the %s clock, no match can be stalled until it expires', (preset) => {
  for (let length = 1; length <= LIMITS.matchLength; length++) {
    const clock = clockTerms(preset, length);
    const { lifetimeMs, setupMs, offsetMs } = timingOf(readConfig({}), { length, listed: false }, clock);
    // Every game at one point, of 300 turns that each use the whole delay, and every wait run out.
    const stalled = (2 * length - 1) * (2 * setupMs + offsetMs + 300 * clock.delayMs) + 2 * clock.reserveMs;
    expect(lifetimeMs).toBeGreaterThan(stalled);
  }
});

test('a socket that never says hello is closed', async () => {
  const { url, clock } = await start();
  const { closed } = await rawSocket(url, 'any');
  await clock.advance(10_000);
  expect(await closed).toBe(CLOSE.noHello);
});

test.each([
  [[[10, 20]], 0, 30, 10],
  [[[10, 20]], 15, 18, 3],
  [[[10, 20]], 20, 30, 0],
  [
    [
      [10, 20],
      [12, 14],
      [18, 25],
      [40, 50],
    ],
    0,
    45,
    20,
  ],
])('outages %j take, from %i to %i, %i', (spans, from, to, expected) => {
  const outages = spans.map(([startedAt, endedAt]) => ({ startedAt, endedAt }));
  expect(downtimeBetween(outages, from, to)).toBe(expected);
});
