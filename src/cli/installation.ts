import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { OperatorError } from '../platform/operator-error.js';
import { type Config, readConfig } from '../server/config.js';
import { type Database, openDatabase } from '../store/database/database.js';
import { environment } from './environment.js';

type Work = (database: Database, config: Config) => Promise<void>;

/** Lends the database that `fairgammon serve` would open here, which is created if need be. */
export async function withDatabase(work: Work): Promise<void> {
  const config = readConfig(environment());
  const database = await openDatabase({
    url: config.DATABASE_URL,
    dataDir: config.DATA_DIR,
    onWait: console.error,
  });
  await work(database, config).finally(() => database.close());
}

/** With a mistyped setting, a command would otherwise succeed on a new and empty database. */
export async function withUsedDatabase(work: Work): Promise<void> {
  const { DATABASE_URL, DATA_DIR } = readConfig(environment());
  const place = DATABASE_URL ? 'the database at DATABASE_URL' : resolve(DATA_DIR);
  const unused = new OperatorError(`No server has run on ${place}. Check DATA_DIR and DATABASE_URL.`);
  if (!DATABASE_URL && !existsSync(join(DATA_DIR, 'db'))) throw unused;
  await withDatabase(async (database, config) => {
    if ((await database.prisma.publicKey.count()) === 0) throw unused;
    await work(database, config);
  });
}
