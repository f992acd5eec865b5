import { pino } from 'pino';
import { expect, test } from 'vitest';
import { createMatch, getMatch } from '../../../src/entry/client.js';
import { nextDeadline } from '../../../src/game/match/index.js';
import { commandFor } from '../../../src/sdk/strategy.js';
import { Uptime } from '../../../src/server/node/uptime.js';
import { ManualClock } from '../../support/clock.js';
import { reportOn } from '../../support/evidence.js';
import { clientInTest, playersInTest, processInTest, restartable } from '../../support/installation.js';
import { playOut, startGame } from '../../support/players.js';
import { randomStrategy } from '../../support/simulation.js';
import { openNew, scratchDirectory } from '../db/support/databases.js';

test('over a restart, matches and timers go on, and the downtime is charged to nobody', async () => {
  const clock = new ManualClock();
  const start = await restartable({}, { clock });
  const first = await start();
  const players = await playersInTest(first.url, { dice: 'live' });
  const { mover } = await startGame(players);
  const deadline = nextDeadline(mover.view.state);

  await first.close();
  const downtime = 3_600_000;
  clock.skip(downtime);
  const { url } = await start();
  await mover.until(({ connection }) => connection === 'online');
  expect(nextDeadline(mover.view.state) - deadline).toBeGreaterThanOrEqual(downtime);

  const [{ events }] = await playOut(players);
  expect(events.some(({ paused }) => paused >= downtime)).toBe(true);
  expect((await reportOn(url, players)).verdict).toBe('proved');
});

test('a timer that would have run out during the downtime fires afterwards, with nobody connected', async () => {
  const clock = new ManualClock();
  const start = await restartable({ INVITE_SECONDS: '20' }, { clock });
  const first = await start();
  const { id } = await createMatch(first.url, { name: 'Ann', variant: 'backgammon', length: 1 });
  await first.close();
  clock.skip(60_000);

  const { url } = await start();
  await clock.advance(15_000);
  expect(await getMatch(url, id)).toMatchObject({ state: 'waiting' });
  await clock.advance(15_000);
  expect(await getMatch(url, id)).toMatchObject({ state: 'ended', endReason: 'cancelled' });
  const [created, ended] = (await clientInTest({ server: url, id })).view.events;
  expect(ended.paused).toBeGreaterThanOrEqual(60_000);
  expect(ended.at - ended.paused - created.at).toBeGreaterThanOrEqual(20_000);
});

test('an outage lasts until the port is open, and for three seconds more while players come back', async (context) => {
  const { prisma } = await openNew('embedded', context);
  const clock = new ManualClock();
  const crashedAt = clock.now() - 60_000;
  await prisma.node.create({ data: { id: 'crashed', beatAt: crashedAt } });
  const uptime = new Uptime(prisma, pino({ level: 'silent' }), clock);
  await uptime.start();
  await clock.advance(200);
  const openedAt = clock.now();
  uptime.listening();
  await uptime.settle();
  await uptime.stop();
  const backAt = openedAt + 3000;
  expect(uptime.downtimeSince(crashedAt, backAt)).toBe(backAt - crashedAt);
  expect(uptime.downtimeSince(backAt + 60_000, backAt + 70_000)).toBe(0);
});

test('a move that both players saw is there after kill -9, and so are the sealed sequences @soak', async () => {
  const server = await processInTest(scratchDirectory());
  const players = await playersInTest(server.url);
  const { mover, waiter } = await startGame(players);
  await mover.send(await commandFor(mover.view.state.table, mover.view.seat, randomStrategy(1)));
  const { events } = await waiter.until((view) => view.events.at(-1).type === 'played');

  await server.kill();
  await server.start();
  expect((await clientInTest({ server: server.url, id: players.id })).view.events).toEqual(events);
  await waiter.roll();
  await waiter.resignMatch();
  await Promise.all([mover.finished(), waiter.finished()]);
  expect((await reportOn(server.url, players)).verdict).toBe('proved');
});
