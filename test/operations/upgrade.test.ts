import { mkdirSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { restoreBackup } from '../../src/server/db/backup/backup.js';
import { openDatabase } from '../../src/server/db/database.js';
import { appliedMigrations } from '../../src/server/db/migrate.js';
import { startServer } from '../../src/server/server.js';
import { open, refusal, scratchDirectory } from '../integration/db/support/databases.js';
import { unpackTar } from '../support/tar.js';

const fixture = (name) => readFileSync(new URL(`../fixtures/v1/${name}`, import.meta.url));
const linesOf = (bytes) => gunzipSync(bytes).toString().trim().split('\n').map(JSON.parse);

test('the embedded database is upgraded only with the right keys, and once it is saved as its release reads it', async () => {
  const home = scratchDirectory();
  await unpackTar(fixture('data.tar.br'), home);
  const dataDir = join(home, 'data');
  const copy = join(dataDir, 'before-upgrade.gz');
  const [released, ...releasedRows] = linesOf(fixture('backup.gz'));

  const withoutKeys = {
    DATA_DIR: dataDir,
    KEYS_DIR: join(home, 'elsewhere'),
    PORT: '0',
    LOG_LEVEL: 'silent',
  };
  expect(await refusal(startServer(withoutKeys))).toContain('sealing.key) is missing');
  mkdirSync(copy);
  expect(await refusal(openDatabase({ dataDir }))).toMatch(/not upgraded.*before-upgrade.gz was not written/);
  rmSync(copy, { recursive: true });
  expect(readdirSync(dataDir).filter((name) => name.startsWith('before'))).toEqual([]);

  const told = [];
  const upgraded = await open({ dataDir, onWait: (sentence) => told.push(sentence) });
  expect(told.join()).toContain(copy);
  expect((await upgraded.withSession(appliedMigrations)).length).toBeGreaterThan(released.migrations.length);
  const [header, ...rows] = linesOf(readFileSync(copy));
  expect(header).toEqual({ ...released, createdAt: expect.any(String), keys: {} });
  const matchesIn = (lines) => lines.filter((line) => line.length > 15);
  expect(matchesIn(rows)).toHaveLength(5);
  expect(matchesIn(rows)).toEqual(matchesIn(releasedRows));

  const restored = await open({});
  await restoreBackup(restored, copy);
  expect(await restored.prisma.entry.count()).toBe(await upgraded.prisma.entry.count());
});
