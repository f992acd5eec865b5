import { spawn } from 'node:child_process';
import { once } from 'node:events';
import {
  existsSync,
  mkdirSync,
  readdirSync,
  rmSync,
  statSync,
  truncateSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { getPriority } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { getMatch } from '../../src/entry/client.js';
import { BackupFolder } from '../../src/server/backups/folder.js';
import { lastBackup } from '../../src/server/backups/index.js';
import { openDatabase } from '../../src/server/db/database.js';
import { roomIn } from '../../src/server/db/disk-room.js';
import { withCopy } from '../../src/server/db/embedded/copy.js';
import { writeSetting } from '../../src/server/db/settings.js';
import {
  KINDS,
  open,
  postgresUrl,
  query,
  refusal,
  scratchDirectory,
} from '../integration/db/support/databases.js';
import { callCli } from '../support/call-cli.js';
import { ManualClock } from '../support/clock.js';
import { newKeys, playersInTest, serverInTest } from '../support/installation.js';
import { CLI } from '../support/processes.js';

const HOUR = 3600_000;
const ignore = () => {};

afterEach(() => void vi.useRealTimers());

/** Repeats `step` until `work` has ended. */
async function during(work, step) {
  let isOver = false;
  const ended = work.finally(() => {
    isOver = true;
  });
  ended.catch(ignore);
  while (!isOver) await step();
  return ended;
}

test('a copy of the embedded database is of one moment, however it is written to meanwhile', async () => {
  vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval'] });
  const dataDir = scratchDirectory();
  const { pool } = await open({ dataDir });
  // More than the buffers hold, so that pages reach their files while those are being copied.
  await pool.query(`
    CREATE TABLE purses AS SELECT id, 0 AS coins, repeat('x', 1800) FROM generate_series(0, 11999) AS id;
    CREATE UNIQUE INDEX ON purses (id);
    CREATE TABLE rounds AS SELECT 0 AS paid`);
  await pool.query('CHECKPOINT');
  let paid = 0;
  const pay = async () => {
    await pool.query(`UPDATE purses SET coins = coins + 1 WHERE id % 100 = ${paid % 100};
      UPDATE rounds SET paid = paid + 1`);
    paid += 1;
    // The server's own checkpoint falls due each time.
    vi.advanceTimersByTime(60_000);
  };
  for (let round = 0; round < 10; round++) await pay();

  let found: unknown[] = [];
  const read = async (copyDir) => {
    const copy = await openDatabase({ dataDir: copyDir, durable: false });
    found = await query(
      copy,
      `SELECT count(*)::int AS purses, sum(coins)::int AS coins, (SELECT paid FROM rounds),
        current_setting('full_page_writes') AS "mendsTornPages" FROM purses`,
    );
    await copy.close();
  };
  await during(withCopy(dataDir, ignore, read), pay);
  const [{ paid: moment }] = found;
  expect(found).toEqual([{ purses: 12_000, coins: 120 * moment, paid: moment, mendsTornPages: 'on' }]);
  expect(moment).toBeGreaterThan(10);
  expect(moment).toBeLessThan(paid);

  const checkpoint = () => pool.query('CHECKPOINT');
  expect(await refusal(during(withCopy(dataDir, ignore, read), checkpoint))).toContain('could not be copied');
  expect(readdirSync(dataDir).filter((name) => name.startsWith('copy'))).toEqual([]);
});

test('a backup gives way to play, leaves no copy if it is interrupted, and makes none for a missing folder', async () => {
  const [home, dataDir] = [scratchDirectory(), scratchDirectory()];
  await open({ dataDir });
  const env = { DATA_DIR: dataDir };
  const backup = spawn(process.execPath, [CLI, 'backup', 'site.gz'], { cwd: home, env });
  const ended = once(backup, 'exit');
  while (backup.exitCode === null && !existsSync(join(dataDir, 'copy'))) await sleep(5);
  const threads = process.platform === 'linux' ? readdirSync(`/proc/${backup.pid}/task`) : [backup.pid];
  const highest = Math.min(...threads.map((id) => getPriority(Number(id))));
  backup.kill('SIGINT');
  expect(highest).toBeGreaterThanOrEqual(10);
  expect(await ended).toEqual([130, null]);
  expect(readdirSync(dataDir).filter((name) => name.startsWith('copy'))).toEqual([]);
  expect((await callCli(home, ['backup', 'none/site.gz'], env)).stderr).toContain('There is no folder');
});

describe.for(KINDS)('on %s', (kind) => {
  test('a running server makes a backup each day, which restores, and says when it cannot', async (context) => {
    const [home, clock, keys] = [scratchDirectory(), new ManualClock(), newKeys()];
    const [DATA_DIR, backups] = [join(home, 'data'), join(home, 'data', 'backups')];
    const DATABASE_URL = kind === 'embedded' ? undefined : await postgresUrl(context);
    const database = await openDatabase({ url: DATABASE_URL, dataDir: DATA_DIR });
    const settings = { ...keys, DATA_DIR, DATABASE_URL, BACKUPS_KEPT: '2' };
    const server = await serverInTest(settings, { clock, database });
    const later = async (hours) => {
      clock.skip(hours * HOUR);
      await clock.advance(1000);
      await server.context.jobs.idle();
      return lastBackup(database.prisma);
    };

    expect(readdirSync(backups)).toEqual([]);
    rmSync(backups, { recursive: true });
    writeFileSync(backups, 'in the way');
    expect(await later(1)).toEqual({ madeAt: null, bytes: null, failure: expect.stringContaining(backups) });

    rmSync(backups);
    mkdirSync(backups);
    await writeSetting(database.prisma, 'backup-mark', 'own');
    for (const day of [1, 2]) putFile(backups, `2020-01-0${day}T0000Z-own.gz`, day);
    const { id } = await playersInTest(server.url);
    const made = await later(1);
    const [older, newest, ...more] = readdirSync(backups).sort();
    expect([older, more]).toEqual(['2020-01-02T0000Z-own.gz', []]);
    const file = join(backups, newest);
    expect(made).toEqual({ madeAt: expect.any(Number), bytes: statSync(file).size, failure: null });
    expect(await later(23)).toEqual(made);
    expect(await database.prisma.job.findFirst({ where: { kind: 'backup' } })).toMatchObject({
      dueAt: made.madeAt + 24 * HOUR,
    });

    const elsewhere = scratchDirectory();
    expect((await callCli(elsewhere, ['restore', file, '--current'], keys)).stderr).toContain('not current');
    expect(await callCli(elsewhere, ['restore', file], keys)).toMatchObject({ status: 0 });
    const restored = await serverInTest(keys, {
      database: await openDatabase({ dataDir: join(elsewhere, 'data') }),
    });
    expect(await getMatch(restored.url, id)).toMatchObject({ state: 'ended' });
  });
});

function putFile(folder, name, seconds, bytes = 0) {
  writeFileSync(join(folder, name), '');
  truncateSync(join(folder, name), bytes);
  utimesSync(join(folder, name), seconds, seconds);
}

describe('the folder of daily backups', () => {
  test("keeps the newest, and leaves alone another site's files and the operator's", async () => {
    const folder = scratchDirectory();
    const foreign = ['2020-01-01T0000Z-other.gz', '2020-01-01T0000Z-own.gz.bak', 'site.gz'];
    const own = ['2099-01-01T0000Z-own.gz', '2020-01-02T0000Z-own.gz', '2020-01-03T0000Z-own.gz'];
    for (const [age, name] of [...foreign, ...own, `${own[2]}.1234.partial`].entries())
      putFile(folder, name, age);
    await new BackupFolder(folder, 'own').trim(2);
    expect(readdirSync(folder).sort()).toEqual([...foreign, ...own.slice(1)].sort());
  });

  test('gives up older backups while they take more room than is left, but never the newest', async () => {
    const folder = scratchDirectory();
    const [backups, room] = [new BackupFolder(folder, 'own'), await roomIn(folder)];
    const names = [1, 2, 3, 4].map((day) => `2020-01-0${day}T0000Z-own.gz`);
    // The files are sparse, so they have a size and take no room.
    for (const [age, name] of names.entries()) putFile(folder, name, age, Math.round(0.4 * room));
    await backups.trim(7);
    expect(readdirSync(folder).sort()).toEqual(names.slice(2));
    putFile(folder, names[3], 3, 2 * Math.round(room));
    await backups.trim(7);
    expect(readdirSync(folder)).toEqual(names.slice(3));
  });
});
