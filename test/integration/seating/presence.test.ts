// What time does to those who wait, with and without a page that is open.
import { once } from 'node:events';
import { expect, test } from 'vitest';
import { CLOSE } from '../../../src/game/protocol/index.js';
import { checkIn, getAppointment, HostClient } from '../../../src/sdk/host.js';
import { SIT_DOWN_MS } from '../../../src/server/seating/queue.js';
import { TICK_MS } from '../../../src/server/site/news-socket.js';
import { clientInTest, serverWithClock } from '../../support/installation.js';
import { follow } from '../../support/news.js';
import { Visitor } from '../accounts/support.js';
import { KEYS, REQUEST, SERVICE_KEYS, seatsOf } from './support.js';

const GAME = { variant: 'backgammon', length: 1 };

async function start() {
  const server = await serverWithClock({ SERVICE_KEYS, AUDIT_SECONDS: '0' });
  const visitor = new Visitor(server.url);
  const seek = async (name) =>
    (await visitor.ask('POST /pool', { ...GAME, name, token: name.repeat(32) })).found;
  /** In steps, between which a page has time to answer the server's pings. */
  const pass = async (ms) => {
    for (let left = ms; left > 0; left -= TICK_MS) {
      await server.clock.advance(Math.min(left, TICK_MS));
      await fetch(`${server.url}/healthz`);
    }
  };
  return { ...server, visitor, seek, pass };
}

test('an open page keeps its place in the queue with no request, and a closed one loses it', async () => {
  const { url, visitor, seek, pass } = await start();
  await seek('a');
  const page = await follow(url, [{ topic: 'queue', token: 'a'.repeat(32) }]);
  await pass(60_000);
  expect((await visitor.ask('GET /pool')).waiting).toMatchObject([{ count: 1 }]);
  page.socket.close();
  await once(page.socket, 'close');
  await pass(35_000);
  expect((await visitor.ask('GET /pool')).waiting).toEqual([]);
});

test('an open page keeps a player checked in, and hears of the start', async () => {
  const { url, clock, pass } = await start();
  const opensAt = new Date(clock.now() + 100_000).toISOString();
  const ticket = await new HostClient({ server: url, key: KEYS.club }).pair({ ...REQUEST, opensAt });
  const { white, black } = seatsOf(url, ticket);
  const topic = `pairing:${ticket.id}`;
  const [page] = await Promise.all([white, black].map(({ token }) => follow(url, [{ topic, token }])));
  expect(page.atStart).toEqual([topic]);
  await pass(101_000);
  await page.hears(topic);
  expect((await getAppointment(white)).match).toEqual(expect.any(String));
});

test('one who does not sit down in the queue gives the other no walkover', async () => {
  const { url, seek, pass } = await start();
  await seek('a');
  const seat = { server: url, ...(await seek('b')) };
  await checkIn(seat);
  await pass(SIT_DOWN_MS + 1000);
  expect((await getAppointment(seat)).result).toMatchObject({ winner: null, reason: 'no-show' });
});

test('the seat at an open table is free again when the seeker does not sit down', async () => {
  const { url, visitor, seek, pass } = await start();
  const ticket = await visitor.ask('POST /matches', { ...GAME, name: 'Host', listed: true });
  await clientInTest({ server: url, ...ticket });
  expect(await seek('a')).toMatchObject({ pairing: ticket.id });
  await pass(SIT_DOWN_MS + 1000);
  expect(await visitor.ask(`POST /matches/${ticket.id}/join`, { name: 'Guest' })).toMatchObject({
    seat: 'black',
  });
});

test('a search that came to nothing is forgotten after a day, and a host keeps its results', async () => {
  const { url, clock, context, visitor, seek } = await start();
  const host = new HostClient({ server: url, key: KEYS.club });
  await host.cancel((await host.pair(REQUEST)).id);
  await seek('a');
  await visitor.ask('POST /pool/leave', { token: 'a'.repeat(32) });
  clock.skip(25 * 3600_000);
  await clock.advance(1000);
  expect(await context.database.prisma.pairing.findMany()).toMatchObject([{ owner: 'service:club' }]);
});

test('a socket for news that sends nonsense, too much, or no answer to pings is closed', async () => {
  const { url, clock } = await start();
  const tooMany = JSON.stringify({ watch: Array(201).fill({ topic: 'lobby' }) });
  for (const frame of ['{', '{"watch":[{"topic":"Robert\'); DROP"}]}', tooMany]) {
    const { socket } = await follow(url, ['lobby']);
    socket.send(frame);
    expect((await once(socket, 'close'))[0]).toBe(CLOSE.refused);
  }
  const { socket } = await follow(url, ['lobby']);
  socket.pause();
  await clock.advance(45_000);
  socket.resume();
  expect((await once(socket, 'close'))[0]).toBe(1006);
});
