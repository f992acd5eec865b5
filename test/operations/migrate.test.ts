import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import pg from 'pg';
import { describe, expect, test } from 'vitest';
import { packageFile } from '../../src/platform/package-file.js';
import { openDatabase } from '../../src/server/db/database.js';
import { appliedMigrations, migrate, readMigrations } from '../../src/server/db/migrate.js';
import { KINDS, open, openNew, postgresUrl, query, refusal } from '../integration/db/support/databases.js';

describe.for(KINDS)('%s', (kind) => {
  test('each migration is recorded once, and a ledger that disagrees is refused', async (context) => {
    const database = await openNew(kind, context);
    await database.withSession(migrate);
    const expected = (await readMigrations()).map(({ name }) => ({
      name,
      checksum: createHash('sha256')
        .update(readFileSync(packageFile(`prisma/migrations/${name}/migration.sql`)))
        .digest('hex'),
    }));
    expect(expected).not.toEqual([]);
    expect(await database.withSession(appliedMigrations)).toEqual(expected);

    await query(
      database,
      `INSERT INTO _prisma_migrations (id, checksum, migration_name, finished_at)
       VALUES ('x', 'x', '29990101000000_later', now())`,
    );
    expect(await refusal(database.withSession(migrate))).toMatch(/newer version.*29990101000000_later/);

    await query(database, `UPDATE _prisma_migrations SET checksum = 'edited'`);
    expect(await refusal(database.withSession(migrate))).toMatch(/different text of the migration \d+_init/);
  });
});

test('nodes that start together migrate once @postgres', async (context) => {
  const url = await postgresUrl(context);
  const nodes = await Promise.all([1, 2, 3, 4].map(() => open({ url })));
  for (const node of nodes) {
    expect(await node.withSession(appliedMigrations)).toHaveLength((await readMigrations()).length);
  }
});

test("another program's database is refused and left as it was @postgres", async (context) => {
  const url = await postgresUrl(context);
  const client = new pg.Client(url);
  await client.connect();
  context.onTestFinished(() => client.end());
  await client.query('CREATE TABLE settings (theirs int)');

  expect(await refusal(openDatabase({ url }))).toMatch(/"settings" already exists.*a database of its own/);
  const { rows } = await client.query(`SELECT tablename FROM pg_tables WHERE schemaname = 'public'`);
  expect(rows).toEqual([{ tablename: 'settings' }]);
});
