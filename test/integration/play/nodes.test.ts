import { expect, test, vi } from 'vitest';
import { getMatch } from '../../../src/entry/client.js';
import { CLOSE } from '../../../src/game/protocol/index.js';
import { isConnected } from '../../../src/sdk/view.js';
import { reportOn } from '../../support/evidence.js';
import {
  clientInTest,
  newKeys,
  playersInTest,
  processInTest,
  serverInTest,
} from '../../support/installation.js';
import { playOut, rawSocket, startGame, ticketsFor } from '../../support/players.js';
import { metric } from '../../support/processes.js';
import { postgresUrl, scratchDirectory } from '../db/support/databases.js';
import { relayTo } from '../db/support/relay.js';

async function twoNodes(context, settings = {}) {
  const shared = { ...newKeys(), DATABASE_URL: await postgresUrl(context), ...settings };
  return Promise.all([serverInTest(shared), serverInTest(shared)]);
}

/** The node hears nothing of what others write, as if that news were still on its way. */
async function deafen({ context }, id) {
  const refresh = vi.spyOn(await context.rooms.get(id), 'refresh').mockResolvedValue();
  return () => refresh.mockRestore();
}

test('players on different nodes play a match that is proved @postgres', async (context) => {
  const [a, b] = await twoNodes(context);
  const players = await playersInTest(a.url, { dice: 'mixed' }, { black: { server: b.url } });
  await playOut(players);
  expect((await reportOn(b.url, players)).verdict).toBe('proved');
  for (const { url } of [a, b]) expect(await metric(url, 'fairgammon_entries_total')).toBeGreaterThan(5);
});

test('commands that race on two nodes are each stored once, in one order for all @postgres', async (context) => {
  const [a, b] = await twoNodes(context);
  const { white, black } = await playersInTest(a.url, {}, { black: { server: b.url } });
  const lines = Array.from({ length: 30 }, (_, line) => `${line}`);
  await Promise.all(lines.flatMap((line) => [white.chat(`w${line}`), black.chat(`b${line}`)]));
  const chatOf = ({ view }) => view.notes.filter(({ type }) => type === 'chat').map(({ text }) => text);
  await expect.poll(() => [chatOf(white).length, chatOf(black).length]).toEqual([60, 60]);
  expect(new Set(chatOf(white)).size).toBe(60);
  expect(chatOf(black)).toEqual(chatOf(white));
});

test('a command that outruns the news of the one it answers is carried out @postgres', async (context) => {
  const [a, b] = await twoNodes(context);
  const players = await playersInTest(a.url, { dice: 'live' }, { black: { server: b.url } });
  const { mover, waiter } = await startGame(players);
  await deafen(waiter === players.white ? a : b, players.id);
  await mover.offerResignation(1);
  await waiter.answerResignation(true);
  expect(waiter.view.state.outcome).toEqual({ winner: waiter.view.seat, reason: 'score' });
});

test('a seat opened on another node closes the old socket, even if the new one has left again @postgres', async (context) => {
  const [a, b] = await twoNodes(context);
  const players = await playersInTest(a.url);
  await startGame(players);
  const black = await clientInTest({ server: b.url, ...players.tickets.black, key: players.black.secretKey });
  await expect.poll(() => players.black.view.connection).toBe('replaced');

  const hearAgain = await deafen(a, players.id);
  const white = await clientInTest({ server: b.url, ...players.tickets.white, key: players.white.secretKey });
  await white.resignMatch();
  white.close();
  await black.until((view) => !isConnected(view, 'white'));
  hearAgain();
  await (await a.context.rooms.get(players.id)).refresh();
  await expect.poll(() => players.white.view.connection).not.toBe('online');
  expect(players.white.view).toMatchObject({ connection: 'replaced', alarm: null });
});

test('a hello that a slow node answers late does not unseat the socket that went elsewhere @postgres', async (context) => {
  const [a, b] = await twoNodes(context);
  const { id, white } = await ticketsFor(b.url);
  const room = await a.context.rooms.get(id);
  const entered = vi.spyOn(room, 'enter');
  let release;
  vi.spyOn(a.context.rooms, 'get').mockReturnValueOnce(new Promise((resolve) => (release = resolve)));
  const impatient = await rawSocket(a.url, id);
  impatient.send({ type: 'hello', token: white.token });
  impatient.socket.close();
  await impatient.closed;

  const client = await clientInTest({ server: b.url, ...white });
  release(room);
  await expect.poll(() => entered.mock.settledResults[0]?.type).toBe('fulfilled');
  await client.chat('still here');
  expect(client.view.notes.filter(({ type }) => type === 'connected')).toHaveLength(1);
});

test('a node that was taken for dead has its players announce themselves again @postgres', async (context) => {
  const settings = { ...newKeys(), DATABASE_URL: await postgresUrl(context) };
  const relay = await relayTo(settings.DATABASE_URL);
  const [a, b] = await Promise.all([
    serverInTest({ ...settings, DATABASE_URL: relay.url }),
    serverInTest(settings),
  ]);
  const { white, black } = await playersInTest(a.url, { dice: 'live' }, { black: { server: b.url } });
  await startGame({ white, black });
  await expect.poll(() => b.context.uptime.otherNodes).toHaveLength(1);
  relay.set('down');
  await black.until((view) => !isConnected(view, 'white'));
  relay.set('up');
  await expect.poll(() => isConnected(black.view, 'white')).toBe(true);
});

test('when a node dies its clients resume on another, and its timers fire once @postgres', async (context) => {
  const settings = { ...newKeys(), DATABASE_URL: await postgresUrl(context), SETUP_SECONDS: '6' };
  const [doomed, a, b] = await Promise.all([
    processInTest(scratchDirectory(), settings),
    serverInTest(settings),
    serverInTest(settings),
  ]);
  const server = [doomed.url, a.url];
  const players = await playersInTest(doomed.url, { dice: 'live' }, { white: { server }, black: { server } });
  await startGame(players);
  // Nobody connects to the first. Both survivors hold the second, so both race to end it.
  const [unwatched, watched] = await Promise.all([1, 2].map(() => ticketsFor(doomed.url, { listed: true })));
  await doomed.kill();
  const spectators = await Promise.all(
    [a, b].map(({ url }) => clientInTest({ server: url, id: watched.id })),
  );

  await playOut(players);
  expect((await reportOn(b.url, players)).verdict).toBe('proved');
  for (const spectator of spectators) expect((await spectator.finished()).alarm).toBeNull();
  await expect.poll(() => getMatch(a.url, unwatched.id)).toMatchObject({ endReason: 'cancelled' });
  const cancelled = ({ url }) => metric(url, 'fairgammon_matches_ended_total{reason="cancelled"}');
  expect((await cancelled(a)) + (await cancelled(b))).toBe(2);
});

test('a node that drains sends its clients on @postgres', async (context) => {
  const [a, b] = await twoNodes(context);
  const { id, white } = await ticketsFor(a.url);
  const client = await clientInTest({ server: [a.url, b.url], ...white });
  const spectator = await rawSocket(a.url, id);
  await a.close();
  expect(await spectator.closed).toBe(CLOSE.restarting);
  await client.chat('from the other node');
  expect(client.view.notes.findLast(({ type }) => type === 'connected').node).toBe(b.context.uptime.node);
});
