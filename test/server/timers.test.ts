import { afterAll, afterEach, expect, test, vi } from 'vitest';
import { createMatch, getMatch, getMatchFile } from '../../src/client/index.js';
import { sha256Hex } from '../../src/dice/index.js';
import { downtimeBetween } from '../../src/server/node/uptime.js';
import { rawSocket, seatPlayers, startGame, ticketsFor } from '../support/players.js';
import { startTestServer } from '../support/server.js';

const servers = [];
const start = async (settings) => servers[servers.push(await startTestServer(settings)) - 1];
afterAll(() => Promise.all(servers.map((server) => server.close())));
afterEach(() => vi.restoreAllMocks());

async function expectReleased(url, id, outcome) {
  await expect.poll(() => getMatch(url, id)).toMatchObject({ state: 'ended', ...outcome });
  const { events } = JSON.parse(await getMatchFile(url, id, 'record'));
  expect(sha256Hex((await getMatchFile(url, id, 'password')).trim())).toBe(events[0].terms.passwordHash);
}

test('offsets freeze and the game starts by the timer alone, and a match ends at the end of its life', async () => {
  const { url } = await start({ OFFSET_SECONDS: '0.2', START_SECONDS: '0.1', MATCH_SECONDS: '6' });
  const players = await seatPlayers(url);
  const { state } = await players.white.until((view) => view.state.stage === 'play');
  expect(state.dice.offsets).toEqual({ white: 1, black: 1 });
  await expectReleased(url, players.id, { endReason: 'expired', winner: null });
  players.close();
});

test('a match that nobody ever connects to is cancelled, and so is one whose players send no dice', async () => {
  const { url } = await start({ LISTED_SECONDS: '0.1', SETUP_SECONDS: '0.1' });
  const lonely = await createMatch(url, { name: 'Ann', variant: 'backgammon', length: 1, listed: true });
  await expectReleased(url, (await ticketsFor(url)).id, { endReason: 'cancelled' });
  await expectReleased(url, lonely.id, { endReason: 'cancelled' });
});

test('resignation, an abort and the clock each release the password', async () => {
  const { url, context } = await start();
  const [resigned, aborted, late] = await Promise.all(
    [1, 2, 3].map(() => seatPlayers(url, { clock: 'fast' })),
  );
  const [, , { waiter }] = await Promise.all([resigned, aborted, late].map(startGame));
  await resigned.black.resignMatch();
  await (await context.rooms.get(aborted.id)).abort('a test');
  await expectReleased(url, resigned.id, { endReason: 'resignation', winner: 'white' });
  await expectReleased(url, aborted.id, { endReason: 'aborted', winner: null });

  // The beats are moved along with the time, so that the jump is not taken for an outage.
  const realNow = Date.now;
  let ahead = 0;
  vi.spyOn(Date, 'now').mockImplementation(() => realNow() + ahead);
  const { prisma } = context.database;
  while ((await getMatch(url, late.id)).state !== 'ended') {
    ahead += 10_000;
    await prisma.node.updateMany({ data: { beatAt: Date.now() } });
    await (await context.rooms.get(late.id)).refresh();
  }
  await expectReleased(url, late.id, { endReason: 'timeout', winner: waiter.view.seat });
  expect((await waiter.finished()).alarm).toBeNull();
  for (const players of [resigned, aborted, late]) players.close();
});

test('a socket that never says hello is closed', async () => {
  const { url } = await start({ HELLO_SECONDS: '0.1' });
  expect(await (await rawSocket(url, 'any')).closed).toBe(4002);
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
