// What one address may cost the others.
import { once } from 'node:events';
import { expect, onTestFinished, test, vi } from 'vitest';
import { mismatchesIn, routesIn } from '../../../bench/routes/asks.js';
import { GUESSES } from '../../../src/server/accounts/guesses.js';
import { MOST_WAITING_PAGES } from '../../../src/server/http/turns.js';
import { MOST_WAITING } from '../../../src/server/node/fair-queue.js';
import { TICK_MS } from '../../../src/server/site/news-socket.js';
import { ManualClock } from '../../support/clock.js';
import { serverInTest } from '../../support/installation.js';
import { follow } from '../../support/news.js';
import { holdTournament, invite, newMember, SETTINGS, Visitor } from '../accounts/support.js';

const start = (options = {}) => serverInTest({ ...SETTINGS, ADDRESS_SHARE: '', AUDIT_SECONDS: '0' }, options);

/** Keeps every turn of an asker from beginning, until the function that it gives is called. */
function holdTurnsOf({ fairQueue }, asker) {
  const takeTurn = fairQueue.takeTurn.bind(fairQueue);
  let release;
  const held = new Promise((resolve) => (release = resolve));
  const waiting = [];
  vi.spyOn(fairQueue, 'takeTurn').mockImplementation(async (...args) => {
    if (args[0] === asker) await (waiting.push(args) && held);
    return takeTurn(...args);
  });
  onTestFinished(release);
  return { release, untilWaiting: (count) => expect.poll(() => waiting.length).toBe(count) };
}

test('the benchmark of routes can ask every route, and would notice a new one', async () => {
  const { url } = await start();
  const routes = routesIn(await (await fetch(`${url}/docs/json`)).json());
  expect(mismatchesIn(routes)).toEqual([]);
  const added = [
    { operationId: 'withBody', method: 'POST', path: '/things', requestBody: {} },
    { operationId: 'withId', method: 'GET', path: '/things/{id}' },
  ];
  expect(mismatchesIn([...routes, ...added])).toHaveLength(2);
});

test("an address's requests wait for each other, while its play, its pages and other addresses go on", async () => {
  const { url, context } = await start();
  const busy = new Visitor(url);
  const { id } = await invite(busy, busy);
  const { release, untilWaiting } = holdTurnsOf(context, busy.address);
  const asked = ['GET /site', 'GET /lobby', 'GET /log/key'].map((route) => busy.send(route));
  await untilWaiting(3);
  expect((await busy.ask(`GET /matches/${id}`)).id).toBe(id);
  expect((await fetch(url, { headers: { 'x-forwarded-for': busy.address } })).status).toBe(200);
  expect((await new Visitor(url).send('GET /lobby')).status).toBe(200);
  release();
  expect((await Promise.all(asked)).map(({ status }) => status)).toEqual([200, 200, 200]);
});

test('a seat that waits for its turn is not adopted once its sender has left', async () => {
  const { url, context } = await start();
  const [member, guest, leaving] = [await newMember(url), new Visitor(url), new AbortController()];
  const { id, white } = await invite(guest, guest);
  const inTurn = context.fairQueue.inTurn.bind(context.fairQueue);
  const turns = vi.spyOn(context.fairQueue, 'inTurn').mockImplementationOnce(async (...turn) => {
    leaving.abort();
    // By the end of a whole request, the server has seen the other connection close.
    await guest.ask('GET /site');
    return inTurn(...turn);
  });
  const asked = member.send('POST /me/matches', { seats: [{ id, token: white.token }] }, {}, leaving.signal);
  await expect(asked).rejects.toThrow('aborted');
  await expect(turns.mock.results[0].value).rejects.toThrow('given up');
  expect(await context.database.prisma.adoption.count()).toBe(0);
});

test('a seat stays with its guest if the member signs out while it waits to be adopted', async () => {
  const { url, context } = await start();
  const [member, next, guest] = [await newMember(url), await newMember(url), new Visitor(url)];
  const { id, white } = await invite(guest, guest);
  const adoption = { seats: [{ id, token: white.token }] };
  const inTurn = context.fairQueue.inTurn.bind(context.fairQueue);
  vi.spyOn(context.fairQueue, 'inTurn').mockImplementationOnce(async (...turn) => {
    await member.ask('DELETE /session');
    return inTurn(...turn);
  });
  await expect(member.ask('POST /me/matches', adoption)).rejects.toThrow('unauthorized');
  await next.ask('POST /me/matches', adoption);
  expect((await next.ask('GET /me/matches')).matches).toMatchObject([{ id }]);
});

test('a node that is stopping refuses in the usual shape, its probe included', async () => {
  const { url, context, close } = await start();
  const answers = [];
  const closeJobs = context.jobs.close.bind(context.jobs);
  vi.spyOn(context.jobs, 'close').mockImplementationOnce(async () => {
    for (const path of ['/api/v1/site', '/readyz']) {
      const answer = await fetch(url + path);
      answers.push([answer.status, (await answer.json()).error.code]);
    }
    return closeJobs();
  });
  await close();
  expect(answers).toEqual(Array(2).fill([503, 'unavailable']));
});

test('an address with too many requests waiting is refused, but a player there still reaches their match', async () => {
  const { url, context } = await start();
  const busy = new Visitor(url);
  const { id } = await invite(busy, busy);
  vi.spyOn(context.fairQueue, 'waiting').mockImplementation((asker) =>
    asker.startsWith(busy.address) ? MOST_WAITING : 0,
  );
  await expect(busy.ask('GET /lobby')).rejects.toThrow('rate-limited');
  expect((await busy.ask(`GET /matches/${id}`)).id).toBe(id);
  expect((await fetch(url, { headers: { 'x-forwarded-for': busy.address } })).status).toBe(200);
});

test('an address with too many pages waiting is refused one more, with a page that says so', async () => {
  const { url, context } = await start();
  const busy = new Visitor(url);
  vi.spyOn(context.fairQueue, 'waiting').mockImplementation((asker) =>
    asker === `${busy.address} pages` ? MOST_WAITING_PAGES : 0,
  );
  const answer = await fetch(url, { headers: { 'x-forwarded-for': busy.address, accept: 'text/html' } });
  expect([answer.status, answer.headers.get('content-type')]).toEqual([429, 'text/html; charset=utf-8']);
  expect((await fetch(url)).status).toBe(200);
});

test('a body is not parsed until its turn', async () => {
  const { url, context } = await start();
  const busy = new Visitor(url);
  const { release, untilWaiting } = holdTurnsOf(context, busy.address);
  const headers = { 'x-forwarded-for': busy.address, 'content-type': 'application/json' };
  const asked = fetch(`${url}/api/v1/matches`, { method: 'POST', headers, body: '{"name":' });
  await untilWaiting(1);
  release();
  expect((await (await asked).json()).error.message).toContain('not valid JSON');
});

test('of the lists that a page sends while it waits for its turn, only the latest is read', async () => {
  const { url, context } = await start();
  const busy = new Visitor(url);
  const { socket, heard } = await follow(url, ['lobby'], busy);
  const { release, untilWaiting } = holdTurnsOf(context, `${busy.address} watching`);
  for (const topic of ['clubs', 'notice', 'log']) socket.send(JSON.stringify({ watch: [{ topic }] }));
  // The answer to a ping comes after the frames that were sent before it have arrived.
  socket.ping();
  await Promise.all([once(socket, 'pong'), untilWaiting(1)]);
  expect((await follow(url, ['log'])).atStart).toEqual(['log']);
  release();
  await expect.poll(() => heard).toEqual(['log']);
});

test('pages that wait to be kept present hold up no other address, and no other kind of topic', async () => {
  const clock = new ManualClock();
  const { url, context } = await start({ clock });
  const [busy, other, attended] = [new Visitor(url), new Visitor(url), []];
  for (const kind of ['room', 'yard'])
    context.news.define(kind, { attend: async ({ id }) => attended.push(id) });
  await follow(url, ['room:busy'], busy);
  await follow(url, ['yard:neighbour'], busy);
  await follow(url, ['room:other'], other);
  const { release, untilWaiting } = holdTurnsOf(context, `${busy.address} attending room`);
  const heldUp = clock.advance(TICK_MS);
  await untilWaiting(1);
  await clock.advance(2 * TICK_MS);
  expect(attended).toEqual(Array(3).fill(['neighbour', 'other']).flat());
  release();
  await heldUp;
  expect(attended.at(-1)).toBe('busy');
});

test('a crowd shares one view of a tournament, with the time of its sending, and a later reader sees a change', async () => {
  const { url, context } = await start();
  const { path, view } = await holdTournament(url, []);
  const hall = new Visitor(url);
  const { release, untilWaiting } = holdTurnsOf(context, hall.address);
  const asked = Array.from({ length: 20 }, () => hall.ask(`GET ${path}`));
  await untilWaiting(20);
  const built = await view();
  await expect.poll(() => context.clock.now()).toBeGreaterThan(built.now);
  await new Visitor(url).ask(`POST ${path}/entries`, { name: 'Late', token: 'x'.repeat(32) });
  release();
  for (const shared of await Promise.all(asked)) {
    expect(shared).toEqual({ ...built, now: shared.now });
    expect(shared.now).toBeGreaterThan(built.now);
  }
  expect((await hall.ask(`GET ${path}`)).entrants).toMatchObject([{ name: 'Late' }]);
});

test('right passwords at once are no wrong guesses, and another address does not wait for them all', async () => {
  const { url } = await start();
  const [{ me }, busy] = [await newMember(url), new Visitor(url)];
  const order = [];
  const signIn = (visitor) => visitor.signIn(me.name).then(() => order.push(visitor));
  const burst = Array.from({ length: GUESSES.atAccountFromSource + 3 }, () => signIn(busy));
  await Promise.race(burst);
  await Promise.all([signIn(new Visitor(url)), ...burst]);
  expect(order.at(-1)).toBe(busy);
});
