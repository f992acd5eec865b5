import { afterAll, describe, expect, test } from 'vitest';
import { joinMatch } from '../../../src/entry/client.js';
import { commitmentTo, randomSequence } from '../../../src/game/dice/index.js';
import { CLOSE, LIMITS } from '../../../src/game/protocol/index.js';
import { legalPlays, startPosition } from '../../../src/game/rules/index.js';
import { playOut, rawSocket, seatPlayers, startGame, ticketsFor } from '../../support/players.js';
import { startTestServer } from '../../support/server.js';

const server = await startTestServer({ DICE_SCHEMES: 'classic, mixed' });
const { url, context } = server;
afterAll(() => server.close());

const storedEvents = (number) =>
  context.database.prisma.entry.count({ where: { match: number, seq: { not: null } } });

async function sitRaw({ id, token }) {
  const raw = await rawSocket(url, id);
  return { ...raw, welcome: await raw.ask({ type: 'hello', token }) };
}

/** Bare sockets at a game whose first roll waits to be played. */
async function firstTurn(settings) {
  const players = await seatPlayers(url, settings);
  const { mover, waiter } = await startGame(players);
  players.close();
  const [play] = legalPlays('backgammon', startPosition('backgammon'), mover.view.state.table.roll);
  return {
    number: players.tickets.white.number,
    id: players.id,
    steps: play.steps,
    moverTicket: players.tickets[mover.view.seat],
    mover: await sitRaw(players.tickets[mover.view.seat]),
    waiter: await sitRaw(players.tickets[waiter.view.seat]),
  };
}

describe('over a socket', async () => {
  const game = await firstTurn();
  const seats = {
    ...game,
    spectator: await sitRaw({ id: game.id }),
    stranger: await rawSocket(url, game.id),
  };

  // biome-ignore format: a table
  test.each([
    ['mover', '{"type":', 'malformed', 'not valid JSON'],
    ['mover', 'null', 'malformed', '"type"'],
    ['mover', { id: 'a' }, 'malformed', '"type"'],
    ['mover', { type: 'take' }, 'malformed', '"id"'],
    ['mover', { id: 'a', type: 'cheat' }, 'unknown-command', '"cheat"'],
    ['mover', { id: 'a', type: '__proto__' }, 'unknown-command', '"__proto__"'],
    ['mover', { id: 'a', type: 'play', steps: [[24, 99]] }, 'malformed', 'steps.0.1'],
    ['mover', { id: 'a', type: 'play', steps: Array(100).fill(0) }, 'malformed', '100 JSON values'],
    ['mover', { id: 'a', type: 'play', steps: [] }, 'illegal-play', 'as many dice as possible'],
    ['mover', { id: 'a', type: 'play', steps: [[24, 1]] }, 'illegal-play', 'no unplayed die'],
    ['mover', { id: 'a', type: 'roll' }, 'out-of-turn', 'to play the roll'],
    ['waiter', { id: 'a', type: 'play', steps: game.steps }, 'out-of-turn', 'to play the roll'],
    ['waiter', { id: 'a', type: 'offset', offset: 3 }, 'offsets-frozen', 'frozen'],
    ['waiter', { id: 'a', type: 'offset', offset: 7 }, 'malformed', 'offset'],
    ['waiter', { id: 'a', type: 'commit', commitment: 'a'.repeat(64) }, 'already-committed', 'once a game'],
    ['waiter', { id: 'a', type: 'chat', text: 'a\u0000b' }, 'malformed', 'printable'],
    ['waiter', { id: 'a', type: 'chat', text: 'a'.repeat(LIMITS.chatLength + 1) }, 'malformed', '300'],
    ['waiter', { type: 'hello' }, 'not-now', 'already'],
    ['spectator', { id: 'a', type: 'resign-match' }, 'not-seated', 'seated'],
    ['stranger', { id: 'a', type: 'resign-match' }, 'not-seated', '"hello"'],
  ])('%s sends %j: %s', async (who, frame, code, cause) => {
    const before = await storedEvents(game.number);
    const { error } = await seats[who].ask(frame);
    expect(error).toEqual({ code, message: expect.stringContaining(cause), retryable: false });
    expect(await storedEvents(game.number)).toBe(before);
  });

  test.each([
    [{ id: game.id, token: 'wrong' }, 'wrong-token'],
    [{ id: 'no-such-match' }, 'not-found'],
  ])('hello with %j is refused for good', async (ticket, code) => {
    const { welcome, closed } = await sitRaw(ticket);
    expect([welcome.error.code, await closed]).toEqual([code, CLOSE.refused]);
  });
});

test('a sequence is refused for its length, for a 7, and for not matching its commitment', async () => {
  const tickets = await ticketsFor(url);
  const sequence = randomSequence();
  const sockets = { white: await sitRaw(tickets.white), black: await sitRaw(tickets.black) };
  for (const [seat, socket] of Object.entries(sockets)) {
    const commitment = commitmentTo({ match: tickets.white.number, game: 1 }, seat, 0, sequence);
    await socket.ask({ id: 'c', type: 'commit', commitment });
  }
  const upload = (text) => sockets.white.ask({ id: 'u', type: 'upload', sequence: text });
  expect((await upload(sequence.slice(4))).error).toMatchObject({
    code: 'bad-sequence',
    message: expect.stringContaining('999'),
  });
  expect((await upload(`7${sequence.slice(1)}`)).error).toMatchObject({
    code: 'bad-sequence',
    message: expect.stringContaining('"7:'),
  });
  expect((await upload(randomSequence())).error.code).toBe('commitment-mismatch');
  expect((await upload(sequence)).events).toMatchObject([{ type: 'uploaded', seat: 'white' }]);
});

test('the same move, take or resignation counts once, also from a new socket after the room was reloaded', async () => {
  const { mover, waiter, steps, number, moverTicket } = await firstTurn({ length: 3 });
  const twice = async (socket, frame) => {
    socket.send(frame);
    const first = await socket.ask(frame);
    const second = await socket.next(({ ack }) => ack === frame.id);
    expect([first.events.length > 0, second.events]).toEqual([true, []]);
  };
  await twice(mover, { id: '1', type: 'play', steps });
  await waiter.next(({ events }) => events?.some(({ type }) => type === 'played'));
  await waiter.ask({ id: '1', type: 'double' });
  await twice(mover, { id: '2', type: 'take' });
  await twice(mover, { id: '3', type: 'resign-match' });

  const count = await storedEvents(number);
  context.rooms.evictIdle(Number.POSITIVE_INFINITY);
  expect(await mover.closed).toBe(CLOSE.finished);
  expect(await (await sitRaw(moverTicket)).ask({ id: '1', type: 'play', steps })).toMatchObject({
    ack: '1',
    events: [],
  });
  expect(await storedEvents(number)).toBe(count);
});

test('a hello and a command sent the instant the socket opens wait for a slow database', async () => {
  const tickets = await ticketsFor(url);
  context.rooms.evictIdle(Number.POSITIVE_INFINITY);
  const slow = context.database.prisma.$transaction(() => new Promise((resolve) => setTimeout(resolve, 500)));
  const raw = await rawSocket(url, tickets.id);
  raw.send({ type: 'hello', token: tickets.white.token });
  raw.send({ id: 'first', type: 'chat', text: 'hi' });
  expect((await raw.next(({ ack }) => ack === 'first')).notes).toMatchObject([{ text: 'hi' }]);
  expect(raw.frames[0].type).toBe('welcome');
  await slow;
});

test('a frame that breaks the WebSocket protocol, or is too large, affects only its sender', async () => {
  const players = await seatPlayers(url);
  const [broken, large] = [await sitRaw({ id: players.id }), await sitRaw({ id: players.id })];
  broken.socket._socket.write(Buffer.from([0xff, 0xff, 0xff, 0xff]));
  large.send('x'.repeat(LIMITS.frameBytes + 1));
  expect([await broken.closed, await large.closed]).toEqual([1002, 1009]);
  expect((await playOut(players))[0].state.outcome.reason).toBe('score');
  players.close();
});

describe('over HTTP', async () => {
  const tickets = await ticketsFor(url);
  const good = { name: 'Ann', variant: 'backgammon', length: 3 };
  const match = `/matches/${tickets.id}`;

  // biome-ignore format: a table
  test.each([
    ['/matches', '{"name":', 400, 'malformed', 'JSON'],
    ['/matches', { ...good, variant: 'chess' }, 400, 'malformed', 'variant'],
    ['/matches', { ...good, length: 26 }, 400, 'malformed', 'length'],
    ['/matches', { ...good, name: '  ' }, 400, 'malformed', 'name'],
    ['/matches', { ...good, name: 'Ann"]\n[Black "' }, 400, 'malformed', 'one line'],
    ['/matches', { ...good, dice: 'seeded' }, 400, 'malformed', 'dice'],
    ['/matches', { ...good, dice: 'live' }, 400, 'scheme-not-offered', 'classic, mixed'],
    ['/matches', { ...good, name: 'x'.repeat(20_000) }, 413, 'malformed', 'too large'],
    [`${match}/join`, { name: 'Cy', invite: tickets.white.invite }, 409, 'match-full', 'taken'],
    [`${match}/join`, { name: 'Cy' }, 403, 'wrong-invite', 'private'],
    [`${match}/log`, undefined, 409, 'match-running', 'has ended'],
    [`${match}/record`, undefined, 409, 'match-running', 'has ended'],
    [`${match}/mat`, undefined, 409, 'match-running', 'has ended'],
    [`${match}/games/1/archive`, undefined, 404, 'not-found', 'Game 1'],
    ['/matches/unknown', undefined, 404, 'not-found', 'no such match'],
    ['/matches/%00', undefined, 400, 'malformed', 'match id'],
    ['/matches/%ff', undefined, 400, 'malformed', 'not a valid url'],
    ['/nothing', undefined, 404, 'not-found', 'nothing'],
  ])('request %# to %s', async (path, body, status, code, cause) => {
    const text = typeof body === 'string' ? body : JSON.stringify(body);
    const init = body && { method: 'POST', headers: { 'content-type': 'application/json' }, body: text };
    const response = await fetch(`${url}/api/v1${path}`, init);
    expect({ status: response.status, ...(await response.json()) }).toEqual({
      status,
      error: { code, message: expect.stringContaining(cause), retryable: false },
    });
  });

  test('joining again with the same token gives the same seat', async () => {
    const again = { name: 'Bob', invite: tickets.white.invite, token: tickets.black.token };
    expect(await joinMatch(url, tickets.id, again)).toEqual(tickets.black);
  });
});

test('the OpenAPI document describes the routes, and /docs shows it', async () => {
  const { paths } = await (await fetch(`${url}/docs/json`)).json();
  expect(paths['/api/v1/matches'].post.requestBody.content['application/json'].schema.required).toEqual([
    'name',
    'variant',
    'length',
  ]);
  expect(await (await fetch(`${url}/docs`)).text()).toContain('swagger-ui');
});
