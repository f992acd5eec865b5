import { randomBytes } from 'node:crypto';
import { cpSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { gunzipSync, gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { packageFile } from '../../src/platform/package-file.js';
import { restoreBackup, writeBackup } from '../../src/server/db/backup/backup.js';
import { skipNumbers } from '../../src/server/db/backup/skip-numbers.js';
import type { Database } from '../../src/server/db/database.js';
import {
  KINDS,
  names,
  openNew,
  put,
  query,
  refusal,
  scratchDirectory,
} from '../integration/db/support/databases.js';

vi.mock('../../src/platform/package-file.js', { spy: true });
afterEach(() => vi.mocked(packageFile).mockReset());

const FIELDS = { sealedSigningKey: 'c2VjcmV0', live: true };
const newFile = () => join(scratchDirectory(), 'backup.gz');

/** Makes this a later version of the package, with more migrations. */
function upgradePackage(...migrations: string[]): void {
  vi.mocked(packageFile).mockReset();
  const [root, later] = [packageFile(''), pathToFileURL(`${scratchDirectory()}/`)];
  cpSync(packageFile('prisma'), new URL('prisma', later), { recursive: true });
  migrations.forEach((sql, index) => {
    const folder = new URL(`prisma/migrations/2999010100000${index}_later/`, later);
    mkdirSync(folder);
    writeFileSync(new URL('migration.sql', folder), sql);
  });
  vi.mocked(packageFile).mockImplementation(
    (path) => new URL(path, path.startsWith('prisma') ? later : root),
  );
}

async function fill({ prisma }: Database): Promise<void> {
  const texts = fc.sample(fc.string({ unit: 'binary' }), 1200).map((text) => text.replaceAll('\0', ''));
  const floats = fc.sample(fc.double({ noNaN: true, min: 1, max: 1e15 }), 1200);
  await prisma.entry.createMany({
    data: [...texts, '', 'null', '\\N', 'a\r\nb\u2028"\\'].map((body, position) => ({
      match: 1,
      position,
      body,
    })),
  });
  await prisma.job.createMany({
    data: floats.map((dueAt, at) => ({ kind: 'match', subject: `${at}`, dueAt })),
  });
  await prisma.archive.create({ data: { match: 1, game: 1, name: 'a.zip', bytes: randomBytes(20_000) } });
  await prisma.publicKey.create({
    data: { id: 'k', publicKey: 'p', createdAt: new Date(1_700_000_000_123) },
  });
  await prisma.game.createMany({ data: [1, 2, 3].map((game) => ({ match: 1, game })) });
  await prisma.game.deleteMany({ where: { game: 3 } });
}

function contents({ prisma }: Database): Promise<unknown[]> {
  return Promise.all([
    prisma.entry.findMany({ orderBy: { position: 'asc' } }),
    prisma.job.findMany({ orderBy: { subject: 'asc' } }),
    prisma.archive.findMany(),
    prisma.publicKey.findMany(),
    prisma.game.findMany({ orderBy: { id: 'asc' } }),
  ]);
}

test.for([
  ['embedded', '@postgres'],
  ['@postgres', 'embedded'],
] as const)('rows, counters and keys go from %s to %s', async ([from, to], context) => {
  const [source, target] = [await openNew(from, context), await openNew(to, context)];
  await fill(source);
  const file = newFile();
  expect(await writeBackup(source, file, FIELDS)).toEqual({ rows: 2408 });
  expect(statSync(file).mode & 0o777).toBe(0o600);
  expect(readdirSync(dirname(file))).toEqual(['backup.gz']);

  expect(await restoreBackup(target, file)).toMatchObject({ header: FIELDS, rows: 2408 });
  expect(await contents(target)).toEqual(await contents(source));
  expect(await target.prisma.game.create({ data: { match: 2, game: 1 } })).toMatchObject({ id: 4 });
});

test('a backup taken under writes is of one moment @postgres', async (context) => {
  const [source, target] = [await openNew('@postgres', context), await openNew('@postgres', context)];
  await fill(source);
  const file = newFile();
  const writePair = (id: string) =>
    source.prisma.$executeRaw`WITH first AS (INSERT INTO archives VALUES (2, ${id}::int, '', ''))
      INSERT INTO settings VALUES (${id}::int, '')`;
  await writePair('0');
  let done = false;
  const backup = writeBackup(source, file).finally(() => {
    done = true;
  });
  for (let id = 1; !done; id++) await writePair(String(id));
  await backup;

  await restoreBackup(target, file);
  const pairs = await target.prisma.setting.count();
  expect(await target.prisma.archive.count({ where: { match: 2 } })).toBe(pairs);
  expect(pairs).toBeLessThan(await source.prisma.setting.count());
});

describe.for(KINDS)('%s', (kind) => {
  test('tables added later are carried, and an old backup is migrated forward', async (context) => {
    const tables = `CREATE TYPE mood AS ENUM ('calm', 'bold');
      CREATE TABLE "z Parents" (id int GENERATED ALWAYS AS IDENTITY PRIMARY KEY, mood mood, tags text[]);
      CREATE TABLE children (parent int REFERENCES "z Parents", "order" jsonb,
        twice int GENERATED ALWAYS AS (parent * 2) STORED)`;
    upgradePackage(tables);
    const source = await openNew(kind, context);
    await query(
      source,
      `INSERT INTO "z Parents" (mood, tags) VALUES ('bold', '{"a,b",NULL}');
       INSERT INTO children VALUES (1, '{"x": null}')`,
    );
    const file = newFile();
    await writeBackup(source, file);

    upgradePackage(
      tables,
      `ALTER TABLE children RENAME "order" TO rank; UPDATE "z Parents" SET mood = 'calm'`,
    );
    const target = await openNew(kind, context);
    await restoreBackup(target, file);
    expect(await query(target, 'SELECT * FROM children JOIN "z Parents" ON id = parent')).toEqual([
      { id: 1, mood: 'calm', tags: ['a,b', null], parent: 1, rank: { x: null }, twice: 2 },
    ]);
    await expect(query(target, 'INSERT INTO children VALUES (7)')).rejects.toThrow(/foreign key/);
  });

  test('whatever is refused changes nothing', async (context) => {
    const target = await openNew(kind, context);
    await fill(target);
    const file = newFile();
    await writeBackup(target, file, FIELDS);
    await query(target, 'TRUNCATE entries, jobs, archives, public_keys, games');
    const whole = readFileSync(file);
    const text = gunzipSync(whole).toString();
    const edited = (from: string | RegExp, to: string) => gzipSync(text.replace(from, to));
    const flipped = (at: number) => whole.map((byte, index) => (index === at ? byte ^ 1 : byte));
    const empty = await contents(target);

    const cases = [
      ['empty', '', /cut short|not a Fairgammon backup/],
      ['plain text', 'hello, this is not gzip', /not a Fairgammon backup/],
      ['other gzip', gzipSync('-- a SQL dump\n'), /not a Fairgammon backup/],
      ['other JSON', gzipSync('{"version":1}\n'), /not a Fairgammon backup/],
      ['half', whole.subarray(0, whole.length / 2), /cut short/],
      ['last byte gone', whole.subarray(0, -1), /cut short/],
      ['no end mark', edited(/\{"end".*\n$/, ''), /cut short/],
      ['wrong checksum', flipped(whole.length - 6), /damaged/],
      ['a row gone', edited(/^\["k",.*\n/m, ''), /damaged/],
      ['a garbled key', edited('c2VjcmV0', '../'), /damaged/],
      ['a bad value', edited(/^\["1"/m, '["one"'), /refused the backup.*invalid input syntax/],
      ['newer format', edited('"version":2', '"version":3'), /newer version.*format is 3/],
      ['newer tables', edited('_init"', '_unknown"'), /newer version.*_unknown/],
    ] as const;
    const acceptKeys = vi.fn();
    for (const [label, bytes, expected] of cases) {
      const bad = newFile();
      writeFileSync(bad, bytes);
      expect(await refusal(restoreBackup(target, bad, acceptKeys)), label).toMatch(expected);
      expect(await contents(target), label).toEqual(empty);
    }
    expect(await refusal(restoreBackup(target, newFile()))).toMatch(/Cannot read the backup.*ENOENT/);
    expect(acceptKeys).not.toHaveBeenCalled();

    acceptKeys.mockRejectedValue(new Error('other keys are here'));
    await expect(restoreBackup(target, file, acceptKeys)).rejects.toThrow('other keys are here');
    expect(acceptKeys).toHaveBeenCalledWith(expect.objectContaining(FIELDS), expect.anything());
    expect(await contents(target)).toEqual(empty);

    await put(target, 'mine');
    expect(await refusal(restoreBackup(target, file))).toMatch(/not empty: its table settings/);
    expect(await names(target)).toEqual(['mine']);

    expect(await refusal(writeBackup(target, file))).toMatch(/already exists/);
    expect(readFileSync(file).equals(whole)).toBe(true);
    expect(await refusal(writeBackup(target, join(newFile(), 'below')))).toMatch(/not written: ENOENT/);
  });
});

test('a later restore of one backup skips past what was given out after an earlier one', async (context) => {
  const database = await openNew('embedded', context);
  const firstNumberAfter = async (seconds) => {
    await query(database, 'ALTER SEQUENCE games_id_seq RESTART');
    await database.withSession((session) => skipNumbers(session, seconds * 1000));
    return (await query(database, `SELECT nextval('games_id_seq')::int AS next`))[0].next;
  };
  const [hour, year] = [3600, 365 * 24 * 3600];
  expect(await firstNumberAfter(-hour)).toBeGreaterThan(100_000);
  expect((await firstNumberAfter(hour + 60)) - (await firstNumberAfter(hour))).toBe(600);
  expect((await firstNumberAfter(year + hour)) - (await firstNumberAfter(year))).toBe(hour);
  expect(await firstNumberAfter(30 * year)).toBeLessThan(2 ** 30);
});
