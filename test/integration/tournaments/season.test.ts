import { expect, onTestFinished, test } from 'vitest';
import { MatchClient, memoryStore } from '../../../src/entry/client.js';
import { checkTournament, shelfInZip, TournamentClient } from '../../../src/entry/tournaments.js';
import { NEEDS_POSTGRES, testDatabaseUrl } from '../../support/database.js';
import { newKeys } from '../../support/installation.js';
import { MovedNode } from '../../support/moved-node.js';
import { startGame } from '../../support/players.js';
import { expectManualToGive } from '../../support/tournament-manual.js';
import { signUp } from '../accounts/support.js';
import { fetchFile, randomHex, unpack } from './support.js';

/** Berlin's clocks go forward on 28 March 2027, and New York's on the 14th. */
const berlin = (day: string, time = '19:00') =>
  Date.parse(`2027-${day}T${time}${day < '03-28' ? '+01:00' : '+02:00'}`);
const NAMES = ['Ann', 'Boris', 'Вера', 'Dan', 'Eva', 'Фёдор', 'Gus', 'Hana'];

test('a league of two divisions runs through six weeks, summer time and killed nodes, and verifies @postgres', async (context) => {
  const DATABASE_URL = await testDatabaseUrl();
  context.skip(!DATABASE_URL, NEEDS_POSTGRES);
  const settings = {
    ...newKeys(),
    DATABASE_URL,
    ORGANISERS: 'members',
    REQUESTS_PER_MINUTE: '100000',
    AUDIT_SECONDS: '0',
  };
  let now = berlin('03-01', '12:00');
  const nodes = ['Europe/Berlin', 'America/New_York'].map((TZ) => new MovedNode({ ...settings, TZ }));
  onTestFinished(() => Promise.all(nodes.map((node) => node.kill())));
  await Promise.all(nodes.map((node) => node.start(now)));

  const alive = (index) => (nodes[index % 2].isAlive ? nodes[index % 2] : nodes[(index + 1) % 2]);
  /** Each request goes to the node that its asker prefers, unless that is dead. */
  const accessAt = (index, memberToken?) => ({
    memberToken,
    get server() {
      return alive(index).url;
    },
  });
  const live = async (seconds = 2) => {
    now += seconds * 1000;
    await Promise.all(nodes.map((node) => node.tell({ liveMs: seconds * 1000 })));
  };
  const skipTo = async (time) => {
    now = time;
    await Promise.all(nodes.map((node) => node.tell({ skipTo: time })));
  };
  const goTo = (time) => skipTo(time).then(() => live());
  /** One node dies in the middle of what is due at that time, before the other has looked. */
  const dieAt = async (time, [victim, other]) => {
    await skipTo(time);
    await victim.tell({ dieInStep: true, liveMs: 1000 });
    expect([victim.isAlive, other.isAlive]).toEqual([false, true]);
    await live(7);
  };

  const { token: memberToken } = await (await signUp(nodes[0].url, 'Olga')).program();
  const endsAt = berlin('04-12', '12:00');
  const desk = await TournamentClient.create(accessAt(0, memberToken), {
    ...{
      name: 'Spring',
      format: 'league',
      variant: 'backgammon',
      lengths: [3],
      dice: 'live',
      waitMinutes: 1,
    },
    league: { endsAt, divisions: 2, unplayed: 'tried-wins' },
  });
  const players = NAMES.map((name, index) => {
    const [hall, token, randomness] = [
      new TournamentClient(accessAt(index), desk.id),
      randomHex(),
      randomHex(),
    ];
    return { name, number: index + 1, hall, token, attend: () => hall.attend({ token, randomness }) };
  });
  const [ann, boris, vera, dan, eva, fedor, gus, hana] = players;
  for (const { hall, name, token } of players) await hall.enter({ name, token });
  await desk.seed([1, 2, 3, 4]);
  await desk.openCheckIn();
  for (const { attend } of players.slice(1)) await attend();
  await desk.start();

  const { fixtures } = await desk.view();
  const between = (...pair) =>
    fixtures.find(({ white, black }) => pair.every(({ number }) => [white, black].includes(number))).id;
  const move = (one, other, type, more = {}) =>
    one.hall.arrange(between(one, other), { type, ...more }, one.token);
  const agree = async (one, other, time) => {
    await move(one, other, 'proposed', { times: [time] });
    await move(other, one, 'accepted', { time });
  };
  const receipts = [];
  const play = async (winner, loser, meanwhile?) => {
    await loser.attend();
    const table = {};
    const clients = [];
    for (const { attend } of [winner, loser]) {
      const { match: id, token, agreed, seat, fixture } = (await attend()).next;
      expect(fixture).toBe(between(winner, loser));
      table[seat] = await MatchClient.connect({
        server: alive(0).url,
        id,
        token,
        agreed,
        store: memoryStore(),
      });
      clients.push(table[seat]);
    }
    onTestFinished(() => clients.forEach((client) => void client.close()));
    await startGame(table);
    await meanwhile?.();
    await clients[1].resignMatch();
    await clients[0].until(({ state }) => state.stage === 'ended');
    receipts.push({
      name: `${receipts.length}.json`,
      bytes: Buffer.from(JSON.stringify(clients[0].receipt())),
    });
    for (const client of clients) client.close();
    await expect
      .poll(async () => {
        await live(1);
        return (await desk.view()).fixtures.find(({ id }) => id === between(winner, loser)).winner;
      })
      .toBe(winner.number);
  };
  /** Both offer in the same moment, on different nodes where their numbers differ in parity. */
  const playAtOnce = async (winner, loser, meanwhile?) => {
    await Promise.all([move(winner, loser, 'offered'), move(loser, winner, 'offered')]);
    await play(winner, loser, meanwhile);
  };

  await agree(ann, boris, berlin('03-09'));
  await agree(boris, vera, berlin('03-30'));
  await agree(eva, fedor, berlin('03-17'));
  await move(vera, ann, 'proposed', { times: [berlin('03-20'), berlin('04-03')] });
  await playAtOnce(dan, ann);

  await dieAt(berlin('03-09'), nodes);
  await play(ann, boris);
  await nodes[0].start(now);
  await dan.hall.leave(dan.token);

  await goTo(berlin('03-17'));
  await fedor.attend();
  await live(65);
  await playAtOnce(hana, gus, () => nodes[1].kill());
  await nodes[1].start(now);

  // An hour early by the summer's clock, and then on time. By the winter's it would be an hour early still.
  await goTo(berlin('03-30', '18:00'));
  expect((await boris.attend()).next).toBeNull();
  await goTo(berlin('03-30'));
  await play(vera, boris);
  await goTo(berlin('04-06'));
  await playAtOnce(hana, eva);
  await desk.act({ type: 'prolonged', fixture: between(fedor, hana), until: berlin('04-13'), reason: 'ill' });

  await dieAt(endsAt, nodes.toReversed());
  expect((await desk.view()).fixtures.filter(({ winner }) => winner === undefined)).toHaveLength(1);
  await playAtOnce(hana, fedor);

  const { stage, standings, league } = await desk.view();
  expect(stage).toBe('finished');
  expect(league.divisions[0]).toEqual({ entrants: [3, 1, 2, 4], cells: ['x+1x', '-x1x', '00xx', 'xxxx'] });
  expect(standings.filter(({ moves }) => moves)).toMatchObject([
    { entrant: hana.number, marks: [3, 0, 1], moves: 'up' },
  ]);
  expect(standings[5]).toMatchObject({ entrant: fedor.number, place: 2, division: 2 });

  const zip = await fetchFile(alive(0).url, desk.id, 'evidence.zip');
  const report = await checkTournament(await shelfInZip('evidence.zip', zip), { receipts });
  expect(report).toMatchObject({ failure: null, verdict: 'proved', matches: 6 });
  expect(report.standings[4]).toEqual({ place: 1, name: 'Hana', division: 2, moves: 'up' });
  expect(
    report.remarks
      .map(({ code }) => code)
      .sort()
      .join(' '),
  ).toBe('lapsed lapsed left missed named-seeds not-checked-in tried tried');
  const { events } = JSON.parse((await unpack(zip))['tournament.json']);
  expect(events.filter(({ type }) => type === 'called')).toHaveLength(7);
  expectManualToGive(events[0].terms, events);
}, 240_000);
