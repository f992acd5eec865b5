import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { systemClock } from '../platform/clock.js';
import { OperatorError } from '../platform/operator-error.js';
import { type Config, readConfig } from '../server/config.js';
import { type Database, type DatabaseOptions, openDatabase } from '../server/db/database.js';
import { hasTables } from '../server/db/migrate.js';
import { type Keys, readKnownKeys } from '../server/keys/load-keys.js';
import { GUESTS_ONLY } from '../server/membership.js';
import { createLog } from '../server/node/log.js';
import { RECOVERIES } from '../server/recoveries.js';
import { type Loss, recover } from '../server/recovery.js';
import { createServices } from '../server/services.js';
import { environment } from './environment.js';

type Work = (database: Database, config: Config) => Promise<void>;
type Opening = Pick<DatabaseOptions, 'upgrades'>;

/** Lends the database that `fairgammon serve` would open here, which is created if need be. */
export async function withDatabase(work: Work, opening: Opening = {}): Promise<void> {
  const config = readConfig(environment());
  const database = await openDatabase({
    url: config.DATABASE_URL,
    dataDir: config.DATA_DIR,
    onWait: console.error,
    ...opening,
  });
  await work(database, config).finally(() => database.close());
}

/** With a mistyped setting, a command would otherwise succeed on a new and empty database. */
export async function withUsedDatabase(opening: Opening, work: Work): Promise<void> {
  const { DATABASE_URL, DATA_DIR } = readConfig(environment());
  const place = DATABASE_URL ? 'the database at DATABASE_URL' : resolve(DATA_DIR);
  const unused = new OperatorError(`No server has run on ${place}. Check DATA_DIR and DATABASE_URL.`);
  if (!DATABASE_URL && !existsSync(join(DATA_DIR, 'db'))) throw unused;
  await withDatabase(async (database, config) => {
    const { pool } = database;
    if (!(await hasTables(pool)) || (await readKnownKeys(pool)).publicKeys.length === 0) throw unused;
    await work(database, config);
  }, opening);
}

/** Makes the site safe after a loss, with no node running. Gives what the operator should know. */
export async function recoverSite(
  config: Config,
  database: Database,
  keys: Keys,
  loss: Loss,
): Promise<string[]> {
  const log = createLog({ ...config, LOG_LEVEL: 'error' });
  const services = createServices({
    config,
    database,
    log,
    clock: systemClock,
    steadyClock: systemClock,
    ...keys,
  });
  return recover({ ...services, membership: GUESTS_ONLY }, loss, RECOVERIES).finally(() =>
    services.threads.close(),
  );
}
