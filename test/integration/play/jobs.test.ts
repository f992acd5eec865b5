import { expect, test } from 'vitest';
import { newKeys, serverInTest, serverWithClock } from '../../support/installation.js';
import { postgresUrl } from '../db/support/databases.js';

async function start(run) {
  const { clock, context } = await serverWithClock({ AUDIT_SECONDS: '0' });
  const { jobs, database } = context;
  const runs = [];
  const begunAt = clock.now();
  const schedule = (subject, ms) => jobs.schedule(database.prisma, 'test', [subject], begunAt + ms);
  jobs.define('test', {
    async run(subject, attempts) {
      runs.push([subject, clock.now() - begunAt]);
      const next = await run({ subject, attempts, schedule });
      return next && begunAt + next;
    },
  });
  return { clock, runs, schedule };
}

test('a job runs at the soonest time that it was given, and again when it says so', async () => {
  const { clock, runs, schedule } = await start(({ attempts }) => (attempts === 1 ? 6000 : undefined));
  for (const ms of [4000, 2000, 9000]) await schedule('a', ms);
  await clock.advance(20_000);
  expect(runs).toEqual([
    ['a', 2000],
    ['a', 6000],
  ]);
});

test('a job that fails holds up no other, and is tried again', async () => {
  const { clock, runs, schedule } = await start(({ subject, attempts }) =>
    subject === 'a' && attempts === 1 ? Promise.reject(new Error('broken')) : undefined,
  );
  await Promise.all([schedule('a', 1000), schedule('b', 2000)]);
  await clock.advance(20_000);
  expect(runs).toEqual([
    ['a', 1000],
    ['b', 2000],
    ['a', 6000],
  ]);
});

test('a job that is scheduled while it runs is not lost when that run ends', async () => {
  const { clock, runs, schedule } = await start(({ attempts, schedule }) =>
    attempts === 1 ? schedule('a', 3000) : undefined,
  );
  await schedule('a', 1000);
  await clock.advance(20_000);
  expect(runs).toEqual([
    ['a', 1000],
    ['a', 3000],
  ]);
});

test('two nodes do each of many jobs once @postgres', async (test) => {
  const settings = { ...newKeys(), DATABASE_URL: await postgresUrl(test) };
  const nodes = (await Promise.all([1, 2].map(() => serverInTest(settings)))).map(({ context }) => context);
  const done = [];
  for (const { jobs } of nodes) jobs.define('test', { run: async (subject) => void done.push(subject) });
  const subjects = Array.from({ length: 200 }, (_, at) => `${at}`);
  await Promise.all(
    nodes.map(({ jobs, database }, at) =>
      jobs.schedule(database.prisma, 'test', subjects.slice(at * 100, at * 100 + 100), 0),
    ),
  );
  await expect.poll(() => nodes[0].database.prisma.job.count({ where: { kind: 'test' } })).toBe(0);
  expect(done.toSorted()).toEqual(subjects.toSorted());
});
