import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { afterEach, expect, onTestFinished, test, vi } from 'vitest';
import { openDatabase } from '../../src/server/db/database.js';
import { names, open, put, refusal, scratchDirectory } from '../integration/db/support/databases.js';

const support = (name: string) =>
  fileURLToPath(new URL(`../integration/db/support/${name}`, import.meta.url));

afterEach(() => {
  vi.unstubAllEnvs();
  vi.useRealTimers();
});

/** Puts support/disk.cjs under every worker started from now on. */
function watchDisk() {
  const control = scratchDirectory();
  vi.stubEnv('TEST_DISK', control);
  vi.stubEnv('NODE_OPTIONS', `--require ${JSON.stringify(support('disk.cjs'))}`);
  return {
    fsyncs: (of: RegExp) =>
      readFileSync(join(control, 'fsyncs'), 'utf8')
        .split('\n')
        .filter((path) => of.test(path)).length,
    begin: (fault: string) => writeFileSync(join(control, fault), ''),
    end: (fault: string) => rmSync(join(control, fault)),
  };
}

function startWriter(dataDir: string) {
  const child = spawn(process.execPath, [support('writer.mjs'), dataDir], {
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const acknowledged: string[] = [];
  createInterface(child.stdout).on('line', (line) => acknowledged.push(line));
  const closed = once(child, 'close');
  const kill = async () => {
    child.kill('SIGKILL');
    await closed;
  };
  onTestFinished(kill);
  return { acknowledged, kill };
}

test('each commit is flushed to disk once, and the chores run', async () => {
  vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval'] });
  const disk = watchDisk();
  const dataDir = join(scratchDirectory(), 'not', 'yet made');
  const database = await open({ dataDir });
  expect(statSync(join(dataDir, 'db')).mode & 0o777).toBe(0o700);

  const wal = /pg_wal.[0-9A-F]{24}$/;
  const before = disk.fsyncs(wal);
  for (let commits = 1; commits <= 20; commits++) {
    await put(database, String(commits));
    expect(disk.fsyncs(wal) - before).toBe(commits);
  }

  const tables = /db.base.\d+.\d+$/;
  const beforeCheckpoint = disk.fsyncs(tables);
  vi.advanceTimersByTime(15 * 60_000);
  const statistics = `SELECT reltuples FROM pg_class WHERE relname = 'settings'`;
  await expect.poll(async () => (await database.pool.query(statistics)).rows).toEqual([{ reltuples: 20 }]);
  await expect.poll(() => disk.fsyncs(tables)).toBeGreaterThan(beforeCheckpoint);
});

test('a second process is refused, and after kill -9 every acknowledged commit is whole @soak', async () => {
  const dataDir = scratchDirectory();
  const writer = startWriter(dataDir);
  await expect.poll(() => writer.acknowledged.length).toBeGreaterThan(0);
  const waits: string[] = [];
  expect(await refusal(openDatabase({ dataDir, onWait: (reason) => waits.push(reason) }))).toContain(
    `Another process is using the data directory ${dataDir}`,
  );
  expect(waits).toEqual([expect.stringContaining('is locked. Waiting up to')]);
  await writer.kill();

  const stored = new Set(await names(await open({ dataDir })));
  expect(writer.acknowledged.filter((name) => !stored.has(`${name}a`) || !stored.has(`${name}b`))).toEqual(
    [],
  );
  expect(stored.size % 2).toBe(0);
});

test('a first start that is killed halfway is begun again @soak', async () => {
  const dataDir = scratchDirectory();
  const writer = startWriter(dataDir);
  await expect.poll(() => existsSync(join(dataDir, 'db.new', 'base')), { interval: 2 }).toBe(true);
  await writer.kill();
  expect(existsSync(join(dataDir, 'db'))).toBe(false);
  // Spares the wait for a stale lock, which the test above covers.
  rmSync(join(dataDir, 'db.lock'), { recursive: true });

  const database = await open({ dataDir });
  await put(database, 'first');
  await database.close();
  expect(readdirSync(dataDir)).toEqual(['db']);
  expect(await names(await open({ dataDir }))).toEqual(['first']);
});

test('under a fault of the disk or the thread nothing is acknowledged, and work resumes after it @soak', async () => {
  const disk = watchDisk();
  const errors: string[] = [];
  const database = await open({
    dataDir: scratchDirectory(),
    onError: ({ message }) => errors.push(message),
  });
  const faults = Object.entries({
    crash: /ended with code 9/,
    full: /No space left on device/,
    trap: /unreachable/,
    unflushable: /could not fsync/,
  });

  for (const [fault, cause] of faults) {
    disk.begin(fault);
    const results = await Promise.allSettled(
      ['in hand', 'queued', 'queued too'].map((name) => put(database, `${name}: ${fault}`)),
    );
    expect(
      results.map(({ status }) => status),
      fault,
    ).toEqual(['rejected', 'rejected', 'rejected']);
    expect(errors.splice(0)).toEqual([expect.stringMatching(cause)]);
    disk.end(fault);
    await expect.poll(() => put(database, `after ${fault}`)).toBe(1);
  }
  // The commit in hand when a fault struck may or may not have reached the disk.
  const stored = (await names(database)).filter((name) => !name.startsWith('in hand'));
  expect(stored).toEqual(faults.map(([fault]) => `after ${fault}`));
});

test('losing the lock stops the engine and its open transaction, until the lock is taken again', async () => {
  const dataDir = scratchDirectory();
  const errors: string[] = [];
  const database = await open({ dataDir, onError: ({ message }) => errors.push(message) });
  const interrupted = database.prisma.$transaction(
    async (transaction) => {
      await transaction.setting.create({ data: { name: 'first half', value: '' } });
      rmSync(join(dataDir, 'db.lock'), { recursive: true });
      await expect.poll(() => errors.length).toBe(1);
      await transaction.setting.create({ data: { name: 'second half', value: '' } });
    },
    { timeout: 60_000 },
  );
  await expect(interrupted).rejects.toThrow();
  expect(errors).toEqual([expect.stringContaining('db.lock was removed')]);

  await put(database, 'after');
  expect(await names(database)).toEqual(['after']);
  expect(existsSync(join(dataDir, 'db.lock'))).toBe(true);
});

test.for([
  ['notes.txt', 'mine', /cannot start: the folder holds files, but no PG_VERSION/],
  ['PG_VERSION', 'mine', /cannot start: .*if its files are damaged, restore a backup/],
  ['PG_VERSION', '16\n', /is of PostgreSQL 16.*fairgammon backup FILE.*fairgammon restore FILE/],
] as const)('a db folder with only %s (%j) is refused and left alone', async ([file, text, expected]) => {
  const dataDir = scratchDirectory();
  mkdirSync(join(dataDir, 'db'));
  writeFileSync(join(dataDir, 'db', file), text);
  expect(await refusal(openDatabase({ dataDir }))).toMatch(expected);
  expect(readdirSync(dataDir, { recursive: true })).toEqual(['db', join('db', file)]);
});

test('a data directory that is a file is refused', async () => {
  const dataDir = join(scratchDirectory(), 'file');
  writeFileSync(dataDir, '');
  expect(await refusal(openDatabase({ dataDir }))).toContain(`Cannot write to the data directory ${dataDir}`);
});
