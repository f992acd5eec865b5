import { expect, test } from 'vitest';
import { ENDINGS } from '../../../src/server/play/index.js';
import { newKeys, serverInTest, serverWithClock as start } from '../../support/installation.js';
import { cancelledMatch } from '../admin/support.js';
import { postgresUrl } from '../db/support/databases.js';

const HASH = 'a'.repeat(64);

/** Appends each ending to a setting, in the follower's transaction. `then` runs last in it. */
function recorder(name, then = () => {}) {
  const note = (transaction, { match }) => transaction.$executeRaw`
    INSERT INTO settings VALUES (${name}, ${`${match}`}) ON CONFLICT (name) DO UPDATE SET value = settings.value || ' ' || excluded.value`;
  const prepare = async (endings) => async (transaction) => {
    for (const ending of endings) await note(transaction, ending);
    await then();
  };
  return { feed: ENDINGS, name, batchSize: 3, prepare };
}

const seenBy = async ({ database }, name) =>
  (await database.prisma.setting.findUnique({ where: { name } }))?.value.split(' ').map(Number) ?? [];

test('a follower that fails holds up neither play nor another, and then sees each ending once', async () => {
  let isBroken = true;
  const failing = recorder('failing', () => (isBroken ? Promise.reject(new Error('broken')) : undefined));
  const server = await start();
  for (const follower of [failing, recorder('sound')]) server.context.followers.add(follower);
  const { clock, context } = server;
  const ended = [];
  const pass = async (ms) => {
    await clock.advance(ms);
    await context.followers.idle();
  };
  for (let count = 0; count < 5; count++) {
    ended.push((await cancelledMatch(server)).number);
    await pass(1000);
  }
  expect([await seenBy(context, 'sound'), await seenBy(context, 'failing')]).toEqual([ended, []]);
  isBroken = false;
  await pass(20_000);
  expect([await seenBy(context, 'sound'), await seenBy(context, 'failing')]).toEqual([ended, ended]);
});

test('on a quiet site a follower sees an ending with no time passing', async () => {
  const server = await start();
  server.context.followers.add(recorder('prompt'));
  const { number } = await cancelledMatch(server);
  await server.context.followers.idle();
  expect(await seenBy(server.context, 'prompt')).toEqual([number]);
});

test('while many matches end, followers get them in larger batches, five seconds apart', async () => {
  const server = await start();
  server.context.followers.add(recorder('batched'));
  const seenAfter = async (endings, ms) => {
    const before = (await seenBy(server.context, 'batched')).length;
    for (let count = 0; count < endings; count++) await cancelledMatch(server);
    await server.clock.advance(ms);
    await server.context.followers.idle();
    return (await seenBy(server.context, 'batched')).length - before;
  };
  await seenAfter(1, 1000);
  const steps = [
    [5, 1000],
    [1, 4000],
    [1, 1000],
    [1, 1000],
  ];
  const seen = [];
  for (const [endings, ms] of steps) seen.push(await seenAfter(endings, ms));
  expect(seen).toEqual([5, 0, 2, 1]);
});

test('three nodes show followers one order, with an ending that was committed late @postgres', async (test) => {
  const settings = { ...newKeys(), DATABASE_URL: await postgresUrl(test) };
  const nodes = await Promise.all([1, 2, 3].map(() => serverInTest(settings)));
  for (const { context } of nodes)
    for (const name of ['first', 'second']) context.followers.add(recorder(name));
  const { context } = nodes[2];
  const late = await context.database.pool.connect();
  await late.query('BEGIN; SET LOCAL idle_in_transaction_session_timeout = 0');
  await late.query('INSERT INTO endings (match, seq, hash) VALUES (-1, 1, $1)', [HASH]);
  const end = (count, from) =>
    Promise.all(
      Array.from({ length: count }, async (_, at) => (await cancelledMatch(from[at % from.length])).number),
    );
  const ended = await end(12, nodes);
  await expect.poll(() => seenBy(context, 'first')).toHaveLength(12);

  await late.query('COMMIT').finally(() => late.release());
  await Promise.all([nodes[0].close(), nodes[1].close()]);
  ended.push(-1, ...(await end(4, [nodes[2]])));
  await expect
    .poll(async () => [await seenBy(context, 'first'), await seenBy(context, 'second')].flat())
    .toHaveLength(34);
  const seen = await seenBy(context, 'first');
  expect(seen.toSorted()).toEqual(ended.toSorted());
  expect(await seenBy(context, 'second')).toEqual(seen);
});
