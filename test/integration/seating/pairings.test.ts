import { Webhook } from 'standardwebhooks';
import { afterAll, describe, expect, onTestFinished, test } from 'vitest';
import { createMatch, getMatch, getSite } from '../../../src/entry/client.js';
import { checkIn, getAppointment, HostClient, waitForMatch } from '../../../src/sdk/host.js';
import { openDatabase } from '../../../src/server/db/database.js';
import { ManualClock } from '../../support/clock.js';
import { clientInTest, lend, newKeys, playersInTest, serverInTest } from '../../support/installation.js';
import { rawSocket, startGame } from '../../support/players.js';
import { KEYS, newSecret, REQUEST, SERVICE_KEYS, seatsOf, startReceiver } from './support.js';

const database = await openDatabase({});
afterAll(() => database.close());
const keys = newKeys();
const ADMIN = { authorization: 'Bearer the-token-of-an-admin-01234' };

/** A server whose clock stands still, on the data of the one before if it is given that one's clock. */
async function start(settings = {}, earlierClock?) {
  if (!earlierClock) {
    await database.pool.query(
      'TRUNCATE nodes, outages, jobs, endings, cursors, pairings, pairing_results, deliveries',
    );
  }
  const clock = earlierClock ?? new ManualClock();
  const { url, context, close } = await serverInTest(
    {
      ...keys,
      SERVICE_KEYS,
      AUDIT_SECONDS: '0',
      ADMIN_TOKENS: `ann:${ADMIN.authorization.slice(7)}`,
      ...settings,
    },
    { clock, database: lend(database) },
  );
  const host = new HostClient({ server: url, key: KEYS.club });
  const inSeconds = (seconds) => new Date(clock.now() + seconds * 1000).toISOString();
  const pair = async (change = {}) => {
    const ticket = await host.pair({ ...REQUEST, ...change });
    return { ...ticket, ...seatsOf(url, ticket) };
  };
  const pass = async (seconds) => {
    await clock.advance(seconds * 1000);
    await context.followers.idle();
  };
  const meet = async (change) => {
    const pairing = await pair(change);
    await checkIn(pairing.white);
    const match = await waitForMatch(pairing.black);
    const sit = (seat) => clientInTest({ server: url, id: match, token: pairing[seat].token });
    return { ...pairing, match, sit };
  };
  const results = async () => (await host.results()).results;
  return { url, context, close, clock, host, inSeconds, pair, pass, meet, results };
}

const codeOf = (attempt) =>
  attempt.then(
    () => 'accepted',
    ({ code }) => code,
  );

test('a match starts when both are there and its time has come, and its result reaches the feed', async () => {
  const { url, host, pair, pass, inSeconds, results, context } = await start();
  const { id, seats, white, black } = await pair({ opensAt: inSeconds(3) });
  expect(seats.black.url).toBe(`${url}/p/${id}#token=${black.token}`);
  expect([await checkIn(white), await checkIn(black)]).toEqual([null, null]);
  const appointment = await getAppointment(black);
  expect(appointment).toMatchObject({
    seat: 'black',
    white: { name: 'Ann' },
    state: 'waiting',
    dice: 'sealed',
  });
  expect(JSON.stringify(appointment)).not.toMatch(/user-|table 4/);

  const before = await context.database.prisma.match.count();
  await pass(3);
  const [match, ...others] = await Promise.all([white, black, white, black].map(checkIn));
  expect(others).toEqual([match, match, match]);
  expect(await context.database.prisma.match.count()).toBe(before + 1);
  expect(await getMatch(url, match)).toMatchObject({
    listed: false,
    allowsRematch: false,
    black: { name: 'Боб' },
  });
  expect(await codeOf(host.cancel(id))).toBe('match-running');

  const [ann, bob] = await Promise.all(
    [white, black].map(({ token }) => clientInTest({ server: url, id: match, token })),
  );
  await startGame({ white: ann, black: bob });
  await ann.resignMatch();
  expect(await codeOf(bob.offerRematch())).toBe('not-now');
  await pass(1);
  const [result, another] = await results();
  expect([result, another]).toMatchObject([
    { pairing: id, ref: REQUEST.ref, match, winner: 'black', reason: 'resignation', black: REQUEST.black },
    undefined,
  ]);
  expect(await host.pairing(id)).toMatchObject({ state: 'ended', match, result });
  expect(await checkIn(white)).toBe(match);
});

test('who does not come loses, and a pairing that is called off has a result too', async () => {
  const { host, pair, pass, inSeconds, results } = await start();
  const [oneCame, noneCame, calledOff] = await Promise.all(
    [1, 2, 3].map(() => pair({ checkInBy: inSeconds(3) })),
  );
  await checkIn(oneCame.black);
  expect(await host.cancel(calledOff.id)).toEqual(await host.cancel(calledOff.id));
  await pass(2);
  expect(await results()).toHaveLength(1);
  await pass(1);
  const byPairing = Object.fromEntries((await results()).map((result) => [result.pairing, result]));
  expect(byPairing).toMatchObject({
    [oneCame.id]: { match: null, winner: 'black', reason: 'walkover', score: { white: 0, black: 0 } },
    [noneCame.id]: { match: null, winner: null, reason: 'no-show' },
    [calledOff.id]: { match: null, winner: null, reason: 'cancelled' },
  });
  expect(await codeOf(waitForMatch(oneCame.white))).toBe('match-over');
  expect(await codeOf(host.cancel(oneCame.id))).toBe('match-over');
});

test.for(['sealed', 'classic', 'live'])('under %s, backing out of the set-up is a walkover', async (dice) => {
  const { url, meet, pass, host } = await start({ SETUP_SECONDS: '2' });
  const [cancelled, halfSetUp, empty] = [await meet({ dice }), await meet({ dice }), await meet({ dice })];
  await (await cancelled.sit('white')).resignMatch();
  await (await halfSetUp.sit('white')).until(({ events }) => events.some(({ type }) => type === 'committed'));
  const outcomes = async () => {
    await pass(1);
    const pairings = await Promise.all([cancelled, halfSetUp, empty].map(({ id }) => host.pairing(id)));
    return pairings.map(({ result }) => result && [result.match, result.winner, result.reason]);
  };
  await expect.poll(outcomes).toEqual([
    [cancelled.match, 'black', 'walkover'],
    [halfSetUp.match, 'white', 'walkover'],
    [empty.match, null, 'no-show'],
  ]);
  expect(await getMatch(url, halfSetUp.match)).toMatchObject({ winner: 'white', endReason: 'walkover' });
});

test('nobody loses while the server is down, and a start that was cut off is finished', async () => {
  const first = await start();
  const [late, cutOff] = [await first.pair({ checkInBy: first.inSeconds(5) }), await first.pair()];
  await checkIn(late.white);
  const begun = { state: 'starting', match: 'chosen-and-not-stored' };
  await first.context.jobs.schedule(database.prisma, 'pairing', [cutOff.id], first.clock.now() + 3000);
  await database.prisma.pairing.update({ where: { id: cutOff.id }, data: begun });
  await first.close();
  first.clock.skip(3_600_000);

  const { url, pass, results } = await start({}, first.clock);
  await pass(2);
  expect(await results()).toEqual([]);
  expect((await getMatch(url, begun.match)).state).toBe('playing');
  expect(await checkIn({ ...late.black, server: url })).toBeNull();
  expect(await checkIn({ ...late.white, server: url })).toEqual(expect.any(String));
});

test('a repeated request gives the same pairing, for its own service and its own body only', async () => {
  const { url, host, inSeconds, pass } = await start();
  const request = { ...REQUEST, checkInBy: inSeconds(1) };
  const once = { idempotencyKey: 'round-1' };
  const [first, ...again] = await Promise.all([1, 2, 3].map(() => host.pair(request, once)));
  await pass(2);
  again.push(await host.pair({ cube: null, ...Object.fromEntries(Object.entries(request).reverse()) }, once));
  expect(again).toEqual([first, first, first]);
  expect(await codeOf(host.pair({ ...request, length: 3 }, once))).toBe('key-reused');
  expect((await new HostClient({ server: url, key: KEYS.studio }).pair(REQUEST, once)).id).not.toBe(first.id);
  expect(
    JSON.stringify((await database.pool.query('SELECT pairings::text FROM pairings')).rows),
  ).not.toContain(first.seats.white.token);
});

test('each key, token and cursor opens only what is its own', async () => {
  const { url, host, pair } = await start({ SERVICE_KEYS: `${SERVICE_KEYS},club:the-next-key-of-the-club` });
  const [ours, other] = [await pair(), await pair()];
  await host.cancel(other.id);
  const { next } = await host.results();
  const as = (key) => new HostClient({ server: url, key });
  const studio = as(KEYS.studio);
  expect([await studio.pairings(), await studio.results()]).toMatchObject([
    { pairings: [] },
    { results: [] },
  ]);
  expect((await as('the-next-key-of-the-club').pairing(ours.id)).id).toBe(ours.id);
  for (const [attempt, code] of [
    [() => studio.pairing(ours.id), 'not-found'],
    [() => studio.cancel(ours.id), 'not-found'],
    [() => studio.pairings({ before: ours.id }), 'not-found'],
    [() => studio.results(next), 'malformed'],
    [() => as('wrong').pair({}), 'unauthorized'],
    [() => as(ours.white.token).results(), 'unauthorized'],
    [() => as(ADMIN.authorization.slice(7)).results(), 'unauthorized'],
    [() => checkIn({ ...ours.white, token: other.white.token }), 'wrong-token'],
    [() => getAppointment({ ...ours.white, token: KEYS.club }), 'wrong-token'],
  ]) {
    expect(await codeOf(attempt()), String(attempt)).toBe(code);
  }
  const statusOf = async (path, init) => (await fetch(`${url}/api/v1${path}`, init)).status;
  expect(await statusOf('/results')).toBe(401);
  expect(await statusOf('/admin/me', { headers: { authorization: `Bearer ${KEYS.club}` } })).toBe(401);
  const headers = { authorization: `Bearer ${ours.white.token}`, 'content-type': 'application/json' };
  expect(await statusOf(`/pairings/${ours.id}/check-in`, { method: 'POST', headers })).toBe(200);
});

test('a bad request is refused with its cause, and stores nothing', async () => {
  const { host, inSeconds } = await start({ DICE_SCHEMES: 'classic,live' });
  for (const [change, cause] of [
    [{ checkInBy: inSeconds(-1) }, /"checkInBy" is in the past: the server's time is \d{4}-/],
    [{ opensAt: inSeconds(60), checkInBy: inSeconds(30) }, /"checkInBy" is before "opensAt"/],
    [{ opensAt: '9999-01-01T00:00:00Z' }, /at most 366 days ahead/],
    ...['tomorrow', '2030-05-17T19:30:00', '2030-02-30T19:30:00Z', 1_900_000_000].map((opensAt) => [
      { opensAt },
      /opensAt.*ISO 8601 time with its zone/,
    ]),
    [{ checkinBy: inSeconds(60) }, /checkinBy/],
    [{ webhookUrl: 'http://127.0.0.1/' }, /webhookUrl/],
    [{ white: { name: '\u200b' } }, /white.name.*visible/],
    [{ ref: 'a\0b' }, /ref.*control/],
    [{ dice: 'mixed' }, /offers classic, live dice, not mixed/],
  ]) {
    await expect(host.pair({ ...REQUEST, ...change })).rejects.toThrow(cause);
  }
  expect((await host.pairings()).pairings).toEqual([]);
  const opensAt = `${inSeconds(86_400).slice(0, 10)}T19:30:00.123456+03:00`;
  const { id } = await host.pair({ ...REQUEST, opensAt });
  expect((await host.pairing(id)).checkInBy).toMatch(/T16:45:00.123Z$/);
});

test('the list and the feed go on from page to page', async () => {
  const { host, pair, pass, inSeconds } = await start();
  const ids = [];
  for (let count = 0; count < 101; count++) ids.push((await pair({ checkInBy: inSeconds(1) })).id);
  const newest = await host.pairings({ state: 'waiting' });
  const oldest = await host.pairings({ state: 'waiting', before: newest.next });
  expect([...newest.pairings, ...oldest.pairings].map(({ id }) => id)).toEqual(ids.toReversed());
  expect(oldest.next).toBeNull();

  const { next: start0 } = await host.results();
  await pass(1);
  const first = await host.results(start0);
  const second = await host.results(first.next);
  expect([...first.results, ...second.results].map(({ pairing }) => pairing).sort()).toEqual(ids.sort());
  expect(await host.results(second.next)).toEqual({ results: [], next: second.next });
});

test('MATCH_CREATION=services leaves pairings as the only way to a new match', async () => {
  const open = await start();
  const { id, tickets, white } = await playersInTest(open.url);
  await white.resignMatch();
  await open.close();

  const { url, meet } = await start({ MATCH_CREATION: 'services', PUBLIC_URL: 'https://play.example/' });
  expect((await getSite(url)).matchCreation).toBe('services');
  expect(await codeOf(createMatch(url, { name: 'Eve', variant: 'backgammon', length: 1 }))).toBe(
    'creation-closed',
  );
  const raw = await rawSocket(url, id);
  await raw.ask({ type: 'hello', token: tickets.white.token });
  expect((await raw.ask({ id: 'again', type: 'rematch' })).error.code).toBe('creation-closed');
  expect((await meet()).seats.white.url).toMatch(/^https:\/\/play.example\/p\//);
});

describe('webhooks', () => {
  async function withReceiver(answer) {
    const receiver = await startReceiver(answer);
    onTestFinished(receiver.close);
    const secrets = [newSecret(), newSecret()];
    const settings = { WEBHOOK_URL: receiver.url, WEBHOOK_SECRET: secrets.join() };
    const server = await start(settings);
    const end = async (ref) => (await server.host.cancel((await server.pair({ ref })).id)).result;
    return { ...server, receiver, secrets, settings, end };
  }
  const refOf = ({ body }) => JSON.parse(body).data.ref;
  const untilCalls = ({ pass }, receiver, count) =>
    expect.poll(() => pass(1).then(() => receiver.calls.length)).toBeGreaterThanOrEqual(count);
  const untilFailing = ({ pass }, count) =>
    expect
      .poll(() => pass(1).then(() => database.prisma.delivery.count({ where: { failure: { not: null } } })))
      .toBe(count);

  test('a result is signed, sent again with its id until it is accepted, and follows no redirect', async () => {
    const statuses = [500, 307, 200];
    const server = await withReceiver(() => statuses.shift());
    const { receiver, secrets } = server;
    const data = await server.end('нарды');
    await untilCalls(server, receiver, 3);
    await expect.poll(() => database.prisma.delivery.count()).toBe(0);
    expect(receiver.calls).toHaveLength(3);
    for (const { path, headers, body } of receiver.calls) {
      expect([path, headers['webhook-id']]).toEqual(['/hook', data.id]);
      for (const secret of secrets) {
        const message = new Webhook(secret).verify(body, headers);
        expect(message).toEqual({ type: 'result', timestamp: data.endedAt, service: 'club', data });
      }
    }
  });

  test('a result that hangs or fails holds up no other, and outlasts a restart and a day', async () => {
    const first = await withReceiver((call) => ({ fails: 503, passes: 204 })[refOf(call)]);
    const { receiver } = first;
    for (const ref of ['hangs', 'fails']) await first.end(ref);
    await untilCalls(first, receiver, 2);
    await first.end('passes');
    await expect.poll(() => first.pass(1).then(() => receiver.calls.map(refOf))).toContain('passes');
    await expect.poll(() => database.prisma.delivery.count()).toBe(2);
    await first.close();
    // The stop has cut the hanging call off, which is not the receiver's failure.
    expect(await database.prisma.delivery.count({ where: { failure: null } })).toBe(1);

    first.clock.skip(86_400_000);
    receiver.calls.length = 0;
    receiver.answer = () => 200;
    await untilCalls(await start(first.settings, first.clock), receiver, 2);
    expect(receiver.calls.map(refOf).sort()).toEqual(['fails', 'hangs']);
  });

  test.for([
    [429, () => '120'],
    [503, (now) => new Date(now + 120_000).toUTCString()],
  ])('%i with Retry-After holds every result until then', async ([status, retryAfter]) => {
    const server = await withReceiver(() => status);
    const { receiver, clock } = server;
    receiver.headers = { 'retry-after': retryAfter(clock.now()) };
    await server.end('first');
    await untilFailing(server, 1);
    receiver.answer = () => 204;
    await server.end('second');
    await untilFailing(server, 2);
    await server.pass(60);
    expect(receiver.calls).toHaveLength(1);
    await server.pass(60);
    await untilCalls(server, receiver, 3);
  });

  test('410 stops all sending, and loses nothing for the next address', async () => {
    const first = await withReceiver(() => 410);
    for (const [index, ref] of ['first', 'second'].entries()) {
      await first.end(ref);
      await untilFailing(first, index + 1);
    }
    first.clock.skip(2 * 86_400_000);
    await first.pass(2);
    await first.close();
    expect(first.receiver.calls).toHaveLength(1);

    first.receiver.answer = () => 204;
    first.clock.skip(700_000);
    const moved = await start({ ...first.settings, WEBHOOK_URL: `${first.receiver.url}2` }, first.clock);
    await untilCalls(moved, first.receiver, 3);
    expect(first.receiver.calls.slice(1).map(refOf).sort()).toEqual(['first', 'second']);
  });
});
