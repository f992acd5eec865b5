// Many people behind one address.
import { readdirSync } from 'node:fs';
import pLimit from 'p-limit';
import { expect, onTestFinished, test, vi } from 'vitest';
import { createMatch, getArchive, getMatch, joinMatch } from '../../../src/entry/client.js';
import { CLOSE } from '../../../src/game/protocol/index.js';
import { checkIn, HostClient } from '../../../src/sdk/host.js';
import { GUESSES } from '../../../src/server/accounts/guesses.js';
import { ManualClock } from '../../support/clock.js';
import { clientInTest, playersInTest, serverInTest } from '../../support/installation.js';
import { rawSocket, startGame } from '../../support/players.js';
import { signUp, Visitor } from '../accounts/support.js';
import { KEYS, REQUEST, SERVICE_KEYS, seatsOf } from '../seating/support.js';

const HALL = 256;
const MATCH = { name: 'Ann', variant: 'backgammon', length: 1 };

async function start(settings = {}, options = {}) {
  const clock = new ManualClock();
  // The tests' own default is far higher than a site's.
  const all = { COMMANDS_PER_SECOND: '', AUDIT_SECONDS: '0', ...settings };
  return { ...(await serverInTest(all, { clock, ...options })), clock };
}

async function statusOf(url, path, headers = {}) {
  const response = await fetch(url + path, { headers });
  await response.arrayBuffer();
  return response.status;
}

async function useUpRequests(url) {
  while ((await statusOf(url, '/api/v1/site')) === 200);
}

async function greet(url, id, token = undefined) {
  const raw = await rawSocket(url, id);
  onTestFinished(() => raw.socket.terminate());
  return { ...raw, answer: await raw.ask({ type: 'hello', token }) };
}

test('within one minute of the default limits, everybody in a hall opens a match, sits down and joins another @soak', async () => {
  const { url } = await start();
  const door = pLimit(16);
  const arrive = (people, act) => Promise.all(people.map((person) => door(act, person)));
  const hosts = await arrive(Array(HALL).fill(MATCH), (match) => createMatch(url, match));
  const guests = await arrive(hosts, ({ id, invite }) => joinMatch(url, id, { name: 'Bob', invite }));
  const wallScreen = { id: hosts[0].id };
  const sockets = await arrive([...hosts, ...guests, wallScreen], ({ id, token }) => greet(url, id, token));
  expect(new Set(sockets.map(({ answer }) => answer.type))).toEqual(new Set(['welcome']));

  // The busiest phone has the lobby's lists open, and reads them as often as a hall is told of a change.
  const readsPerMinute = (6 * 60_000) / 4000;
  const left = Number((await fetch(`${url}/api/v1/site`)).headers.get('x-ratelimit-remaining'));
  expect(left).toBeGreaterThan(HALL * readsPerMinute);
});

test('the pages and files of the app are never refused, and go out as the build compressed them', async () => {
  const { url, context } = await start({ REQUESTS_PER_MINUTE: '2' });
  const { id } = await createMatch(url, MATCH);
  await useUpRequests(url);
  const find = vi.spyOn(context.store, 'find');
  const assets = readdirSync('dist/web/assets').filter((name) => !/\.(br|gz)$/.test(name));
  const files = ['/service-worker.js', '/manifest.webmanifest', ...assets.map((name) => `/assets/${name}`)];
  for (const path of ['/', `/m/${id}`, '/tournaments', ...files])
    expect(await statusOf(url, path, { accept: 'text/html' }), path).toBe(200);
  expect(find).not.toHaveBeenCalled();

  for (const encoding of ['br', 'gzip']) {
    const { headers } = await fetch(`${url}/assets/${assets.find((name) => name.endsWith('.js'))}`, {
      headers: { 'accept-encoding': encoding },
    });
    expect(Object.fromEntries(headers)).toMatchObject({
      'content-encoding': encoding,
      'content-length': expect.any(String),
      'content-type': expect.stringContaining('javascript'),
    });
  }
});

test('a person who is refused gets a page in their language, and a program gets JSON', async () => {
  const { url } = await start({ REQUESTS_PER_MINUTE: '2' });
  await useUpRequests(url);
  const open = async (path, headers) => {
    const response = await fetch(url + path, { headers: { accept: 'text/html, */*', ...headers } });
    return [response.status, response.headers.get('retry-after'), await response.text()];
  };
  const browser = { 'upgrade-insecure-requests': '1' };
  expect(await open('/docs', browser)).toEqual([429, '60', expect.stringContaining('<h1>Too many requests')]);
  expect((await open('/api/v1/keys', { ...browser, 'accept-language': 'ru' }))[2]).toContain(
    '<h1>Слишком много',
  );
  expect(JSON.parse((await open('/api/v1/keys'))[2]).error.code).toBe('rate-limited');
});

test.each([
  ['requests', { REQUESTS_PER_MINUTE: '30' }, useUpRequests],
  ['sockets', { SOCKETS_PER_ADDRESS: '3' }, (url, id) => Promise.all([1, 2, 3].map(() => greet(url, id)))],
])('a player comes back when others have used up the %s of the address', async (_, settings, useUp) => {
  const { url, clock } = await start(settings);
  const players = await playersInTest(url, { dice: 'mixed' });
  const { id, tickets } = players;
  await startGame(players);
  const archive = players.white.archive(1).bytes;
  players.white.close();
  await useUp(url, id);

  for (const token of [undefined, 'not-a-seat']) {
    const { answer, closed } = await greet(url, id, token);
    expect([answer.error.code, await closed]).toEqual(['rate-limited', CLOSE.tryLater]);
  }
  const silent = await rawSocket(url, id);
  expect(await getMatch(url, id)).toMatchObject({ id, state: 'playing' });
  expect(await getArchive(url, id, 1, tickets.white.token)).toEqual(archive);
  const hasty = await rawSocket(url, id);
  hasty.send({ type: 'hello', token: tickets.white.token });
  hasty.send({ id: 'a', type: 'chat', text: 'I am back' });
  await hasty.next(({ ack }) => ack === 'a');
  expect((await clientInTest({ server: url, ...tickets.white })).view.seat).toBe('white');
  await clock.advance(10_000);
  expect(await silent.closed).toBe(CLOSE.tryLater);
});

test("a seat's own requests are limited too, and buy nothing but the way back", async () => {
  const { url } = await start({ REQUESTS_PER_MINUTE: '30' });
  const players = await playersInTest(url, { dice: 'mixed' });
  await startGame(players);
  await useUpRequests(url);
  const as = (seat) => ({ authorization: `Bearer ${players.tickets[seat].token}` });
  const archive = `/api/v1/matches/${players.id}/games/1/archive`;
  expect([await statusOf(url, archive), await statusOf(url, '/api/v1/keys', as('white'))]).toEqual([
    429, 429,
  ]);
  let allowed = 0;
  while ((await statusOf(url, archive, as('white'))) === 200 && allowed < 1000) allowed++;
  expect([allowed, await statusOf(url, archive, as('black'))]).toEqual([120, 200]);
});

test("a paired player checks in, and a member's second device sits down, with the address used up", async () => {
  const { url } = await start({ REQUESTS_PER_MINUTE: '30', SERVICE_KEYS });
  const pairing = await new HostClient({ server: url, key: KEYS.club }).pair(REQUEST);
  const [ann, phone] = [await signUp(url, 'Ann'), new Visitor(url)];
  const { id, invite } = await ann.ask('POST /matches', MATCH);
  await joinMatch(url, id, { name: 'Bob', invite });
  await phone.signIn('Ann');
  const { token } = await phone.ask(`GET /me/matches/${id}/seat`);
  await useUpRequests(url);

  expect((await greet(url, id, token)).answer).toMatchObject({ type: 'welcome', seat: 'white' });
  const { white, black } = seatsOf(url, pairing);
  await checkIn(white);
  expect(await checkIn(black)).toEqual(expect.any(String));
});

test('the count of wrong passwords does not outlast its window when the clock has been set back', async () => {
  const { url, clock } = await start();
  await signUp(url, 'Vera');
  const stranger = new Visitor(url);
  for (let guess = 0; guess < GUESSES.atAccountFromSource; guess++)
    await stranger.signIn('Vera', 'wrong').catch(() => {});
  await expect(stranger.signIn('Vera')).rejects.toThrow('rate-limited');
  clock.skip(-3_600_000);
  expect((await stranger.signIn('Vera')).me.name).toBe('Vera');
});

test("a player's frames do not wait behind the flood of their address", async () => {
  const { url } = await start({ SOCKETS_PER_ADDRESS: '64' });
  const { id, token } = await createMatch(url, MATCH);
  const watcher = await greet(url, id);
  for (let frame = 0; frame < 150; frame++) watcher.send({ type: 'ping' });
  // The address has ten frames, and with the clock standing still it never gets more.
  await expect.poll(() => watcher.frames.length).toBeGreaterThan(11);
  const player = await greet(url, id, token);
  for (const id of ['a', 'b', 'c']) expect(await player.ask({ id, type: 'sign' })).toMatchObject({ ack: id });
});

test('a limit ends after its minute, wherever the date has gone', async () => {
  let skew = 0;
  const clock = new ManualClock();
  const { url } = await start({ REQUESTS_PER_MINUTE: '2' }, { clock, wallTime: () => clock.now() + skew });
  skew = -3_600_000;
  await clock.advance(30_000);
  await useUpRequests(url);
  await clock.advance(59_000);
  expect(await statusOf(url, '/api/v1/site')).toBe(429);
  await clock.advance(1000);
  expect(await statusOf(url, '/api/v1/site')).toBe(200);
});
