import { once } from 'node:events';
import { afterAll, beforeEach, expect, test } from 'vitest';
import { createMatch } from '../../../src/entry/client.js';
import { dutyOf } from '../../../src/game/match/duty.js';
import { CLOSE, LIMITS } from '../../../src/game/protocol/index.js';
import { readConfig } from '../../../src/server/config.js';
import { ManualClock } from '../../support/clock.js';
import { clientInTest, lend, newKeys, playersInTest, serverInTest } from '../../support/installation.js';
import { rawSocket, startGame, ticketsFor } from '../../support/players.js';
import { metric } from '../../support/processes.js';
import { borrowDatabase } from '../../support/spare-databases.js';

const database = await borrowDatabase();
afterAll(() => database.close());
const keys = newKeys();
// Tests move their clocks apart, so none may find the beats of another.
beforeEach(() => database.pool.query('TRUNCATE nodes, outages'));
const start = (settings = {}, options = {}) =>
  serverInTest({ ...keys, ...settings }, { database: lend(database), ...options });

const MATCH = { name: 'Ann', variant: 'backgammon', length: 1 };
const cutOff = (url, cause) => metric(url, `fairgammon_sockets_cut_off_total{cause="${cause}"}`);

async function seated(url, options) {
  const ticket = await createMatch(url, MATCH);
  const raw = await rawSocket(url, ticket.id, options);
  await raw.ask({ type: 'hello', token: ticket.token });
  return { ...raw, ticket };
}

/** Stores many notes at once, for a match whose room will be loaded afterwards. */
async function storeNotes({ number }, count, note) {
  const { _max } = await database.prisma.entry.aggregate({
    where: { match: number },
    _max: { position: true },
  });
  const body = JSON.stringify({ at: 1, seat: 'white', ...note });
  await database.prisma.entry.createMany({
    data: Array.from({ length: count }, (_, i) => ({ match: number, position: _max.position + 1 + i, body })),
  });
}

test('a frame, a name and a line of chat are taken up to their limits, and not beyond', async () => {
  const { url } = await start();
  await createMatch(url, { ...MATCH, name: 'n'.repeat(LIMITS.nameLength) });
  await expect(createMatch(url, { ...MATCH, name: 'n'.repeat(LIMITS.nameLength + 1) })).rejects.toThrow(
    'name',
  );
  await expect(createMatch(url, { ...MATCH, pad: ' '.repeat(LIMITS.frameBytes) })).rejects.toThrow(
    'too large',
  );

  const { ask, send, closed } = await seated(url);
  const chat = (id, length) => JSON.stringify({ id, type: 'chat', text: 'x'.repeat(length) });
  expect(await ask(chat('a', LIMITS.chatLength))).toMatchObject({ ack: 'a' });
  expect((await ask(chat('b', LIMITS.chatLength + 1))).error.code).toBe('malformed');
  expect(await ask(chat('c', 1).padEnd(LIMITS.frameBytes))).toMatchObject({ ack: 'c' });
  send(chat('d', 1).padEnd(LIMITS.frameBytes + 1));
  expect(await closed).toBe(1009);
});

test("a player's chat stops at its limit, while the opponent's and the match go on", async () => {
  const { url, context } = await start();
  const tickets = await ticketsFor(url);
  context.rooms.evictIdle(Number.POSITIVE_INFINITY);
  await storeNotes(tickets.white, LIMITS.chatLinesInMatch - 1, { type: 'chat', text: 'x' });
  const [white, black] = await Promise.all(
    [tickets.white, tickets.black].map((ticket) => clientInTest({ server: url, ...ticket })),
  );
  await white.chat('the last line');
  await expect(white.chat('one more')).rejects.toMatchObject({ code: 'limit-reached' });
  await black.chat('mine');
  await white.resignMatch();
});

test('a seat that connects without end is slowed, and each of its sockets still unseats the last', async () => {
  const clock = new ManualClock();
  const { url, context } = await start({}, { clock });
  const ticket = await createMatch(url, MATCH);
  context.rooms.evictIdle(Number.POSITIVE_INFINITY);
  await storeNotes(ticket, LIMITS.quickConnectionsInMatch - 1, { type: 'connected', node: 'gone' });
  const hello = async () => {
    const raw = await rawSocket(url, ticket.id);
    return { ...raw, answer: await raw.ask({ type: 'hello', token: ticket.token }) };
  };
  const last = await hello();
  expect(last.answer.notes.length).toBeLessThan(200);
  expect((await hello()).answer.error).toMatchObject({ code: 'rate-limited', retryable: true });
  await clock.advance(10_000);
  expect((await hello()).answer.type).toBe('welcome');
  expect(await last.closed).toBe(CLOSE.replaced);
});

test('a match expires at its limit of events', async () => {
  const { url } = await start();
  const { state } = (await startGame(await playersInTest(url, { dice: 'live' }))).mover.view;
  expect(dutyOf({ ...state, seq: LIMITS.eventsInMatch - 1 }, state.at)).toBeUndefined();
  expect(dutyOf({ ...state, seq: LIMITS.eventsInMatch }, state.at)).toMatchObject({ reason: 'expired' });
});

test('commands past the rate are refused and can be retried, and a flood is cut off', async () => {
  const clock = new ManualClock();
  const { url } = await start({ COMMANDS_PER_SECOND: '2', SOCKETS_PER_ADDRESS: '100000' }, { clock });
  const { send, next, frames, closed } = await seated(url);
  for (let id = 0; id < 8; id++) send({ id: `${id}`, type: 'sign' });
  const { id, error } = await next(({ type }) => type === 'refused');
  expect(error).toMatchObject({ code: 'rate-limited', retryable: true });
  await expect.poll(() => frames.filter((frame) => frame.ack ?? frame.id)).toHaveLength(8);
  await clock.advance(5000);
  send({ id, type: 'sign' });
  await expect.poll(() => frames.some(({ ack }) => ack === id)).toBe(true);

  for (let count = 0; count < 200; count++) send({ type: 'ping' });
  await closed;
  expect(await cutOff(url, 'flood')).toBe(1);
});

test('an address holds only so many sockets at once', async () => {
  const { url } = await start({ SOCKETS_PER_ADDRESS: '2' });
  const [first] = [await seated(url), await seated(url)];
  const third = await rawSocket(url, first.ticket.id);
  third.send({ type: 'hello' });
  expect(await third.closed).toBe(CLOSE.tryLater);
  expect(third.frames).toMatchObject([{ error: { code: 'rate-limited' } }]);
  first.socket.close();
  await expect.poll(() => metric(url, 'fairgammon_sockets')).toBe(1);
  expect((await seated(url)).frames[0].type).toBe('welcome');
});

test('requests past the limit get 429, sockets included, and probes never do', async () => {
  const { url } = await start({ REQUESTS_PER_MINUTE: '2' });
  const statusOf = async (path) => (await fetch(url + path)).status;
  const statuses = [];
  for (const path of [...Array(3).fill('/api/v1/site'), '/healthz', '/metrics'])
    statuses.push(await statusOf(path));
  expect(statuses).toEqual([200, 200, 429, 200, 200]);
  await expect(rawSocket(url, 'any')).rejects.toThrow('429');
});

test.each([
  ['', 404],
  ['public', 200],
])('with METRICS=%s, metrics that are asked for through a proxy get %i', async (METRICS, status) => {
  const { url } = await start({ METRICS, TRUST_PROXY: 'loopback' });
  expect((await fetch(`${url}/metrics`, { headers: { 'x-forwarded-for': '192.0.2.1' } })).status).toBe(
    status,
  );
});

// biome-ignore format: a table
test.each([
  ['each forwarded address has its own', 'loopback', '192.0.2.1', '192.0.2.2', 201],
  ['an address that the client put in front is ignored', 'loopback', '192.0.2.1', '192.0.2.2, 192.0.2.1', 429],
  ['an IPv6 network shares one', '127.0.0.0/8', '2001:db8::1', '2001:db8::2', 429],
  ['the header means nothing without TRUST_PROXY', '', '192.0.2.1', '192.0.2.2', 429],
  ['or from a peer that is not the proxy', '10.0.0.1', '192.0.2.1', '192.0.2.2', 429],
])('limits of matches and sockets: %s', async (_, TRUST_PROXY, first, second, expected) => {
  const { url } = await start({ TRUST_PROXY, MATCHES_PER_MINUTE: '1', SOCKETS_PER_ADDRESS: '1' });
  const from = (address) => ({ headers: { 'x-forwarded-for': address, 'content-type': 'application/json' } });
  const create = (address) => fetch(`${url}/api/v1/matches`, { method: 'POST', body: JSON.stringify(MATCH), ...from(address) });
  const { id } = await (await create(first)).json();
  expect((await create(second)).status).toBe(expected);

  await rawSocket(url, id, from(first));
  const { type } = await (await rawSocket(url, id, from(second))).ask({ type: 'hello' });
  expect(type).toBe(expected === 201 ? 'welcome' : 'refused');
});

test.each(['true', '1', 'proxy.example', '10.0.0.0/99', '0.0.0.0/0'])(
  'TRUST_PROXY=%s is refused by name',
  (value) => {
    expect(() => readConfig({ TRUST_PROXY: value })).toThrow(/TRUST_PROXY: \w+/);
  },
);

test('a socket may come from no page, its own site or a listed one', async () => {
  const { url } = await start({ ALLOWED_ORIGINS: 'https://club.example/' });
  const attempt = (origin) =>
    rawSocket(url, 'any', { origin }).then(
      () => 'open',
      ({ message }) => message.slice(-3),
    );
  const allowed = [undefined, url, 'https://club.example'];
  const others = ['http://club.example', 'https://club.example.other.example', 'http://127.0.0.1:1', 'null'];
  for (const origin of allowed) expect(await attempt(origin), origin).toBe('open');
  for (const origin of others) expect(await attempt(origin), origin).toBe('403');
});

test('a silent socket is pinged, and dropped if it does not answer', async () => {
  const clock = new ManualClock();
  const { url } = await start({}, { clock });
  const [alive, dead] = [await seated(url), await seated(url, { autoPong: false })];
  const pinged = Promise.all([alive, dead].map(({ socket }) => once(socket, 'ping')));
  // A proxy such as nginx closes a socket that is idle for a minute.
  await clock.advance(55_000);
  await pinged;
  // Frames keep their order, so the server has the pong once it has answered a ping of ours.
  alive.socket.ping();
  await once(alive.socket, 'pong');
  await clock.advance(25_000);
  await dead.closed;
  expect(await cutOff(url, 'silent')).toBe(1);
  expect(await alive.ask({ id: 'a', type: 'sign' })).toMatchObject({ ack: 'a' });
});

test('a client that leaves its answers unread is cut off', async () => {
  const { url } = await start({ COMMANDS_PER_SECOND: '1000000' });
  const { socket } = await seated(url);
  socket.pause();
  // The system's own buffers take several megabytes first.
  for (let batch = 0; batch < 60 && (await cutOff(url, 'slow-reader')) === 0; batch++) {
    for (let frame = 0; frame < 2500; frame++)
      socket.send(`{"id":"${'x'.repeat(64)}","type":"${'x'.repeat(40)}"}`);
  }
  await expect.poll(() => cutOff(url, 'slow-reader')).toBe(1);
  socket.terminate();
});

test('idle and finished rooms leave memory, and come back when asked for', async () => {
  const { url, context } = await start();
  const idle = await ticketsFor(url);
  const [occupied, finished] = [await seated(url), await seated(url)];
  await (await context.rooms.get(finished.ticket.id)).abort('It is over.');
  const roomsAfter = (minutes) => {
    context.rooms.evictIdle(Date.now() + minutes * 60_000);
    return metric(url, 'fairgammon_rooms');
  };
  expect([await roomsAfter(0), await roomsAfter(1), await roomsAfter(31)]).toEqual([3, 2, 1]);
  expect(await finished.closed).toBe(CLOSE.finished);
  expect(await occupied.ask({ id: 'a', type: 'sign' })).toMatchObject({ ack: 'a' });
  expect((await clientInTest({ server: url, ...idle.black })).view.state.stage).toBe('setup');
});
