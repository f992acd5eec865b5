import { afterAll, describe, expect, test } from 'vitest';
import { createMatch, getMatch } from '../../../src/entry/client.js';
import { nextDeadline } from '../../../src/game/match/index.js';
import { PATIENCE_MS, SiteClock } from '../../../src/server/node/site-clock.js';
import { ManualClock } from '../../support/clock.js';
import { lend, newKeys, playersInTest, serverInTest } from '../../support/installation.js';
import { startGame } from '../../support/players.js';
import { steadyPort } from '../../support/processes.js';
import { borrowDatabase } from '../../support/spare-databases.js';
import { postgresUrl } from '../db/support/databases.js';

const HOUR = 3_600_000;
const MATCH = { name: 'Ann', variant: 'backgammon', length: 1 };
/** The delay and the reserve. */
const FAST = { dice: 'live', clock: 'fast', length: 1 };
const FAST_MS = 38_000;
const RECONNECT_MS = 3000;

const database = await borrowDatabase();
afterAll(() => database.close());
const keys = newKeys();

/** Time passes by `clock`, and the machine's date is `skew` off that. */
function newMachine() {
  const machine = { clock: new ManualClock(), skew: 0, wallTime: () => machine.clock.now() + machine.skew };
  return machine;
}

async function onOneNode(settings = {}) {
  await database.pool.query('TRUNCATE nodes, outages, jobs');
  await database.pool.query(`DELETE FROM settings WHERE name = 'clock-correction'`);
  const machine = newMachine();
  const kept = { ...keys, PORT: `${await steadyPort()}`, ...settings };
  const { clock, wallTime } = machine;
  const start = () => serverInTest(kept, { clock, wallTime, database: lend(database) });
  return { machine, clock, start };
}

/** The mover has all of their time, and not much more. */
async function expectWholeTurn(clock, url, { id }, ms = FAST_MS) {
  await clock.advance(ms - 100);
  expect(await getMatch(url, id)).toMatchObject({ state: 'playing' });
  await clock.advance(RECONNECT_MS + 1100);
  expect(await getMatch(url, id)).toMatchObject({ endReason: 'timeout' });
}

describe.each([HOUR, -HOUR, 2000])('a step of %i ms', (step) => {
  test('that is taken back goes unnoticed', async () => {
    const { machine, clock, start } = await onOneNode();
    const { url, context } = await start();
    const before = await playersInTest(url, FAST);
    await startGame(before);
    machine.skew = step;
    await clock.advance(5000);
    expect(context.clock.now()).toBe(clock.now());
    await startGame(await playersInTest(url, FAST));
    machine.skew = 0;
    await expectWholeTurn(clock, url, before, FAST_MS - 5000);
    await clock.advance(PATIENCE_MS - FAST_MS);
    expect(context.clock.now()).toBe(clock.now());
    expect(await database.prisma.outage.count()).toBe(0);
  });

  test('that lasts is followed, costs nobody time, and stops no clock', async () => {
    const { machine, clock, start } = await onOneNode({ INVITE_SECONDS: '45' });
    const { url, context } = await start();
    machine.skew = step;
    await clock.advance(PATIENCE_MS);
    const [players, unanswered] = [await playersInTest(url, FAST), await createMatch(url, MATCH)];
    await startGame(players);
    await clock.advance(1000);
    expect(context.clock.now()).toBe(machine.wallTime());
    await context.uptime.settle();
    expect((await fetch(`${url}/readyz`)).status).toBe(200);

    await expectWholeTurn(clock, url, players, FAST_MS - 1000);
    const { events } = await players.white.finished();
    expect(events.at(-1).paused).toBeGreaterThanOrEqual(Math.max(step, 0));
    expect(await getMatch(url, unanswered.id)).toMatchObject({ state: 'waiting' });
    await clock.advance(20_000);
    expect(await getMatch(url, unanswered.id)).toMatchObject({ endReason: 'cancelled' });
  });
});

test('after a run with the clock an hour ahead, a restart at the right time heals the site', async () => {
  const { machine, clock, start } = await onOneNode({ START_SECONDS: '2' });
  await (await start()).close();
  machine.skew = HOUR;
  const ahead = await start();
  const begin = async (url) => {
    const players = await playersInTest(url, FAST);
    await players.white.until(
      ({ state }) => state.stage === 'setup' && nextDeadline(state) - state.at === 2000,
    );
    await clock.advance(2000 + RECONNECT_MS);
    return { ...players, ...(await startGame(players)) };
  };
  const old = await begin(ahead.url);
  await ahead.close();

  machine.skew = 0;
  const { url, context } = await start();
  expect(context.clock.now()).toBe(clock.now());
  await clock.advance(0);
  await expectWholeTurn(clock, url, old);
  await expectWholeTurn(clock, url, await begin(url), FAST_MS - RECONNECT_MS);
});

test('nodes keep one time through a step, also one that starts during it or whose machine stood still @postgres', async (context) => {
  const settings = { ...keys, DATABASE_URL: await postgresUrl(context) };
  const machine = newMachine();
  const { clock, wallTime } = machine;
  const start = (steady = clock) => serverInTest(settings, { clock: steady, wallTime });
  const a = await start();
  machine.skew = -HOUR;
  await clock.advance(PATIENCE_MS - 10_000);
  let asleep = 0;
  const b = await start({ now: () => clock.now() - asleep, after: (...timer) => clock.after(...timer) });
  const times = () => [a, b].map((node) => node.context.clock.now());
  expect(times()).toEqual([clock.now(), clock.now()]);

  const players = await playersInTest(a.url, FAST, { black: { server: b.url } });
  await startGame(players);
  await clock.advance(10_999);
  expect(times()).toEqual([clock.now(), clock.now()]);
  await clock.advance(1);
  expect(times()).toEqual([wallTime(), wallTime()]);
  await Promise.all([a, b].map((node) => node.context.uptime.settle()));

  await clock.advance(FAST_MS - 1000);
  expect(await getMatch(a.url, players.id)).toMatchObject({ state: 'playing' });
  await clock.advance(RECONNECT_MS + 2000);
  expect(await getMatch(a.url, players.id)).toMatchObject({ endReason: 'timeout' });

  asleep = HOUR;
  await clock.advance(1000);
  expect(times()).toEqual([wallTime(), wallTime()]);
});

test('a node takes the date from its database, whatever its own clock says', async () => {
  const steadyClock = new ManualClock();
  steadyClock.skip(-24 * HOUR);
  await database.pool.query(`DELETE FROM settings WHERE name = 'clock-correction'`);
  const clock = new SiteClock({ steadyClock, pool: database.pool });
  const before = Date.now();
  await clock.start();
  expect(clock.now()).toBeGreaterThanOrEqual(before - 1);
  expect(clock.now()).toBeLessThanOrEqual(Date.now() + 1);
});
