import { afterAll, afterEach, expect, test, vi } from 'vitest';
import { ManualClock } from '../../support/clock.js';
import { goBetween } from '../../support/go-between.js';
import { playersInTest } from '../../support/installation.js';
import { startGame } from '../../support/players.js';
import { startTestServer } from '../../support/server.js';

const server = await startTestServer({}, { clock: new ManualClock() });
afterAll(() => server.close());
afterEach(() => vi.useRealTimers());

async function playing() {
  const between = await goBetween(server.url);
  const players = await playersInTest(
    server.url,
    { dice: 'live', clock: 'fast' },
    { white: { server: between.url } },
  );
  await startGame(players);
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  // One more exchange, so that the link's timer is one of those that the test moves.
  await players.white.chat('hello');
  await new Promise(setImmediate);
  return { ...players, between };
}

test('a link that dies without a close is replaced within ten seconds, and the command goes over the new one', async () => {
  const { white, between } = await playing();
  between.up = between.down = (frame, { number }) => (number === 1 ? undefined : frame);
  const resigned = white.resignMatch();
  await vi.advanceTimersByTimeAsync(8999);
  expect(white.view.connection).toBe('online');
  await vi.advanceTimersByTimeAsync(1);
  expect(white.view.connection).toBe('offline');
  await vi.advanceTimersByTimeAsync(100);
  await resigned;
  expect([between.sockets, white.view.state.stage]).toEqual([2, 'ended']);
});

test('a command that is lost as the device falls asleep is not held against the server', async () => {
  const { white, between } = await playing();
  const lost = new Promise((resolve) => {
    between.up = (frame, { number }) => (number === 1 ? resolve() : frame);
  });
  const resigned = white.resignMatch();
  await lost;
  // On waking, the timers that were running all fire at once, and none that they set does.
  vi.runOnlyPendingTimers();
  await vi.advanceTimersByTimeAsync(4100);
  await resigned;
  expect(white.receipt().commands.filter(({ denied }) => denied)).toEqual([]);
});

test('a link that answers its pings is kept', async () => {
  const { white, between } = await playing();
  for (let ping = 0; ping < 3; ping++) {
    const { view } = white;
    await vi.advanceTimersByTimeAsync(5000);
    await white.until((later) => later !== view);
    await new Promise(setImmediate);
  }
  expect([between.sockets, white.view.connection]).toEqual([1, 'online']);
});

test('a listener that throws stops no later frame', async () => {
  const { white, black } = await playersInTest(server.url);
  await startGame({ white, black });
  const listeners = process.listeners('unhandledRejection');
  const seen = new Promise((resolve) =>
    process.removeAllListeners('unhandledRejection').once('unhandledRejection', resolve),
  );
  const stop = white.subscribe(() => {
    stop();
    throw new Error('a fault of the program');
  });
  await black.chat('one');
  expect(await seen).toMatchObject({ message: 'a fault of the program' });
  for (const listener of listeners) process.on('unhandledRejection', listener);
  await black.resignMatch();
  expect((await white.finished()).state.outcome.winner).toBe('white');
});

// biome-ignore format: a table
test.each([
  ['greets again in the middle of a connection', (frame, welcome) => frame.ack ? { ...welcome, events: [], heads: [] } : frame, 'had not left'],
  ['makes a spectator of the player', (frame, _welcome, link) => frame.ack && link.number === 1 ? void link.cut() : { ...frame, seat: null }, 'another seat'],
  ["gives the player the opponent's seat", (frame, _welcome, link) => frame.ack && link.number === 1 ? void link.cut() : { ...frame, seat: 'black' }, 'another seat'],
])('a server that %s is caught', async (_name, change, cause) => {
  const between = await goBetween(server.url);
  let welcome;
  between.down = (frame) => {
    welcome ??= frame;
    return frame;
  };
  const players = await playersInTest(server.url, { dice: 'live' }, { white: { server: between.url } });
  await startGame(players);
  between.down = (frame, link) => change(frame, welcome, link);
  await expect(players.white.chat('hello')).rejects.toMatchObject({ code: 'alarm', message: expect.stringContaining(cause) });
});
