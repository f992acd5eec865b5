import { randomBytes } from 'node:crypto';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { createMatch, joinMatch, memoryStore } from '../../../src/entry/client.js';
import { positionOf } from '../../../src/game/match/index.js';
import { AWAY_MS } from '../../../src/game/protocol/limits.js';
import { legalPlays } from '../../../src/game/rules/index.js';
import { checkIn } from '../../../src/sdk/host.js';
import { CALL_AFTER_MS } from '../../../src/server/push/index.js';
import { REST_MS } from '../../../src/server/push/push.js';
import { ManualClock } from '../../support/clock.js';
import { NEEDS_POSTGRES, testDatabaseUrl } from '../../support/database.js';
import { clientInTest, newKeys, playersInTest, serverInTest } from '../../support/installation.js';
import { startGame } from '../../support/players.js';
import { holdTournament, newMember, Visitor } from '../accounts/support.js';
import { callingSite, subscribe, titlesOn } from './support.js';

const GAME = { variant: 'backgammon', length: 1 };
const WAITS = 'The game is waiting for you';
const site = callingSite();
const { pass, leave, holding } = site;

describe('a friend has come', () => {
  async function invitation() {
    const white = await createMatch(site.url, { ...GAME, name: 'Ann' });
    const stores = { white: memoryStore(), black: memoryStore() };
    return {
      white,
      join: () => joinMatch(site.url, white.id, { name: 'Боб', invite: white.invite }),
      come: (ticket) => clientInTest({ server: site.url, ...ticket, store: stores[ticket.seat] }),
    };
  }

  test('the host is called, and then the friend, each in their own language', async () => {
    const { white, join, come } = await invitation();
    const host = await holding(white.token);
    await leave(await come(white));
    await pass();
    expect(host.messages).toEqual([]);

    const black = await join();
    const friend = await holding(black.token, { language: 'ru' });
    await leave(await come(black));
    await pass();
    const path = `/m/${white.id}`;
    expect(host.messages).toEqual([{ title: 'Боб has come to play', body: 'Tap to go to the board.', path }]);
    expect(friend.messages).toEqual([]);

    await come(white);
    await pass();
    expect(friend.messages).toMatchObject([{ title: 'Ann зовёт вас играть', path }]);
    expect(host.messages).toHaveLength(1);
  });

  test('accepting is enough, and the friend learns whether the host can be called', async () => {
    const { white, join } = await invitation();
    const callable = async () => (await site.guest().ask(`GET /matches/${white.id}/presence`)).callable;
    expect(await callable()).toEqual([]);
    const host = await holding(white.token);
    expect(await callable()).toEqual(['white']);
    await join();
    await pass();
    expect(titlesOn(host)).toEqual(['Боб has come to play']);
  });

  test('a friend who comes and goes causes one call a minute, and one who stays causes no more', async () => {
    const { white, join, come } = await invitation();
    const [host, black] = [await holding(white.token), await join()];
    for (let visit = 0; visit < 3; visit++) {
      await leave(await come(black));
      await pass();
    }
    expect(host.messages).toHaveLength(1);
    await come(black);
    await pass();
    await pass(REST_MS);
    expect(host.messages).toHaveLength(2);
    await pass(REST_MS);
    expect(host.messages).toHaveLength(2);
  });

  test('two nodes that both hold the match call once @postgres', async (context) => {
    const DATABASE_URL = await testDatabaseUrl();
    context.skip(!DATABASE_URL, NEEDS_POSTGRES);
    const [settings, clock] = [{ ...newKeys(), DATABASE_URL, AUDIT_SECONDS: '0' }, new ManualClock()];
    const start = () => serverInTest(settings, { clock, pushStandIn: site.service.origin });
    const nodes = [await start(), await start()];
    const calls = nodes.map((node) => vi.spyOn(node.context.push, 'call'));
    const white = await createMatch(nodes[0].url, { ...GAME, name: 'Ann' });
    const host = await subscribe(site.service, new Visitor(nodes[0].url), { tokens: [white.token] });
    await joinMatch(nodes[1].url, white.id, { name: 'Bob', invite: white.invite });
    await (await nodes[0].context.rooms.get(white.id)).update();
    await clock.advance(CALL_AFTER_MS + 2000);
    for (const node of nodes) await node.context.jobs.idle();
    for (const call of calls) expect(call).toHaveBeenCalledOnce();
    expect(host.messages).toHaveLength(1);

    const again = { ...calls[0].mock.calls[0][0], about: 'another match' };
    await Promise.all([...nodes, ...nodes].map((node) => node.context.push.call(again)));
    await clock.advance(2000);
    for (const node of nodes) await node.context.jobs.idle();
    expect(host.messages).toHaveLength(2);
  });
});

describe('the game waits', () => {
  async function game(terms = {}) {
    const stores = { white: { store: memoryStore() }, black: { store: memoryStore() } };
    const players = await playersInTest(site.url, { clock: 'relaxed', ...terms }, stores);
    const { mover, waiter } = await startGame(players);
    const ticketOf = ({ view }) => players.tickets[view.seat];
    return {
      mover,
      waiter,
      movers: await holding(ticketOf(mover).token),
      waiters: await holding(ticketOf(waiter).token),
      comeBack: (client) =>
        clientInTest({ server: site.url, ...ticketOf(client), ...stores[client.view.seat] }),
      move() {
        const { table } = mover.view.state;
        return mover.play(legalPlays(table.variant, positionOf(table, table.turn), table.roll)[0].steps);
      },
    };
  }

  test('nobody is looked up while both are at the board, or for a reload', async () => {
    const { mover, move, waiter, comeBack } = await game();
    await pass();
    const call = vi.spyOn(site.context.push, 'call');
    onTestFinished(() => call.mockRestore());
    await move();
    await pass();
    await leave(waiter);
    await comeBack(waiter);
    await pass();
    expect(call.mock.calls.filter(([{ about }]) => about === mover.view.state.terms.id)).toEqual([]);
  });

  test('one who has left is called once, when it comes to their turn', async () => {
    const { waiter, move, movers, waiters } = await game();
    await leave(waiter);
    await pass();
    expect(waiters.messages).toEqual([]);
    await move();
    await pass();
    await pass(REST_MS);
    expect(waiters.messages).toMatchObject([{ title: WAITS, path: `/m/${waiter.view.state.terms.id}` }]);
    expect(movers.messages).toEqual([]);
  });

  test('with no clock, one who puts the match aside is called only when the friend is there', async () => {
    const { mover, waiter, movers, comeBack } = await game({ clock: 'none' });
    await pass(1);
    await leave(waiter);
    await leave(mover);
    await pass();
    expect(movers.messages).toEqual([]);
    await comeBack(waiter);
    await pass();
    expect(titlesOn(movers)).toEqual([WAITS]);
  });

  test('a request for a pause calls for an answer, and a paused match calls when the friend comes', async () => {
    const { mover, waiter, movers, waiters, comeBack } = await game();
    await leave(waiter);
    await mover.wantPause(true);
    await pass();
    expect(titlesOn(waiters)).toEqual([WAITS]);
    const back = await comeBack(waiter);
    await back.wantPause(true);
    await leave(mover);
    await leave(back);
    await pass();
    expect(movers.messages).toEqual([]);
    await comeBack(waiter);
    await pass();
    expect(titlesOn(movers)).toEqual([expect.stringMatching(/has come to play/)]);
  });
});

describe('an opponent is found', () => {
  /** Each test seeks a match of another length, and so has a queue to itself. */
  function seeker(name, length) {
    const token = randomBytes(16).toString('hex');
    return {
      token,
      seek: async () => (await site.guest().ask('POST /pool', { ...GAME, length, name, token })).found,
    };
  }

  test('a seeker whose page is closed is called, and is given the same offer', async () => {
    const [ann, bob] = [seeker('Ann', 1), seeker('Bob', 1)];
    const device = await holding(ann.token);
    await ann.seek();
    await pass(40_000);
    await pass(10 * 60_000);
    const found = await bob.seek();
    await checkIn({ server: site.url, ...found });
    await pass();
    expect(device.messages).toEqual([
      {
        title: 'Opponent found',
        body: 'Bob is waiting for you. Tap to sit down.',
        path: '/play?start&variant=backgammon&length=1&rated=false',
      },
    ]);
    await pass(70_000);
    expect(await checkIn({ server: site.url, ...(await ann.seek()) })).toEqual(expect.any(String));
  });

  test('they stand behind one who is present, and lose their place after a quarter of an hour', async () => {
    const [away, present, late] = ['Away', 'Present', 'Late'].map((name) => seeker(name, 3));
    const waiting = async () =>
      (await site.guest().ask('GET /pool')).waiting.filter(({ length }) => length === 3);
    await holding(away.token);
    await away.seek();
    await pass(20_000);
    expect(await present.seek()).toBeNull();
    await pass(8000);
    await pass(0);
    expect((await late.seek()).pairing).toBe((await present.seek()).pairing);
    expect(await waiting()).toMatchObject([{ count: 1 }]);
    await pass(AWAY_MS);
    expect(await waiting()).toEqual([]);
  });

  test('one who comes back and turns notifications off is soon forgotten', async () => {
    const ann = seeker('Ann', 5);
    const device = await holding(ann.token);
    await ann.seek();
    await pass(40_000);
    await ann.seek();
    await site.guest().ask('POST /push/unsubscribe', device.subscription);
    await pass(40_000);
    expect((await site.guest().ask('GET /pool')).waiting).not.toContainEqual(
      expect.objectContaining({ length: 5 }),
    );
  });
});

test('a member is called to a challenge once a minute at most, and its sender to the answer', async () => {
  const [ann, bob] = [await newMember(site.url), await newMember(site.url)];
  const [anns, bobs] = [await site.subscribe(ann), await site.subscribe(bob)];
  const challenge = () => ann.ask('POST /challenges', { ...GAME, member: bob.me.number });
  await challenge();
  await pass();
  const { id } = await challenge();
  await pass();
  expect(bobs.messages).toMatchObject([{ title: `${ann.me.name} challenges you`, path: '/challenges' }]);
  await bob.ask(`POST /challenges/${id}/accept`);
  await pass();
  await pass(REST_MS);
  expect(titlesOn(anns)).toEqual([`${bob.me.name} has accepted your challenge`]);
  expect(bobs.messages).toHaveLength(1);
});

test('a tournament calls its members and guests to check in, and to a match at which they are missing', async () => {
  const members = [await newMember(site.url), await newMember(site.url), await newMember(site.url)];
  const { path, organiser, attend } = await holdTournament(site.url, members);
  const [guest, token] = [site.guest(), randomBytes(16).toString('hex')];
  await guest.ask(`POST ${path}/entries`, { name: 'Guest', token });
  const [absent, present, guests] = [
    await site.subscribe(members[0]),
    await site.subscribe(members[1]),
    await holding(token),
  ];
  const randomness = () => randomBytes(32).toString('hex');

  await organiser.ask(`POST ${path}/check-in`);
  await attend(members[1], { randomness: randomness() });
  await pass();
  for (const member of [members[0], members[2]]) await attend(member, { randomness: randomness() });
  await attend(guest, { token, randomness: randomness() });
  await organiser.ask(`POST ${path}/start`);
  await attend(members[1], { ready: true });
  await pass();
  const page = path.replace('tournaments', 't');
  for (const device of [absent, guests])
    expect(device.messages).toMatchObject([
      { title: 'Check in for the tournament', path: page },
      { title: 'Your tournament match is ready', path: page },
    ]);
  expect(present.messages).toEqual([]);
  await pass(90_000);
  expect(titlesOn(present)).toEqual(['Your tournament match is ready']);
  expect(absent.messages).toHaveLength(2);
});

test('a signed header is used again for a while, but is renewed however often it is used', async () => {
  const header = () => site.context.push.vapid.authorization('https://push.example/1', 'site.example');
  const first = await header();
  await pass(1.5 * 3600_000);
  expect(await header()).toBe(first);
  await pass(1.5 * 3600_000);
  expect(await header()).not.toBe(first);
});
