import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { systemClock } from '../platform/clock.js';
import { OperatorError } from '../platform/operator-error.js';
import { type Config, readConfig } from '../server/config.js';
import { type Database, type DatabaseOptions, openDatabase } from '../server/db/database.js';
import { clusterIn } from '../server/db/embedded/cluster-folder.js';
import { hasTables } from '../server/db/migrate.js';
import { type Keys, readKnownKeys } from '../server/keys/load-keys.js';
import { resealDatabase } from '../server/keys/reseal.js';
import type { Sealer } from '../server/keys/sealer.js';
import { assemble, type Site } from '../server/modules.js';
import { createLog } from '../server/node/log.js';
import { type Loss, recover } from '../server/node/recovery.js';
import { createServices } from '../server/services.js';
import { environment } from './environment.js';

type Work = (database: Database, config: Config) => Promise<void>;
type Opening = Pick<DatabaseOptions, 'upgrades' | 'dataDir' | 'durable'>;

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
  if (!DATABASE_URL && !existsSync(clusterIn(DATA_DIR))) throw unused;
  await withDatabase(async (database, config) => {
    const { pool } = database;
    if (!(await hasTables(pool)) || (await readKnownKeys(pool)).publicKeys.length === 0) throw unused;
    await work(database, config);
  }, opening);
}

/** Lends the server's modules with nothing started, for work while no node is running. */
async function withSite<Result>(
  config: Config,
  database: Database,
  keys: Keys,
  work: (site: Site) => Promise<Result>,
): Promise<Result> {
  const log = createLog({ ...config, LOG_LEVEL: 'error' });
  const stopping = new AbortController().signal;
  const site = assemble(
    createServices({
      config,
      database,
      log,
      clock: systemClock,
      steadyClock: systemClock,
      stopping,
      ...keys,
    }),
  );
  return work(site).finally(() => site.threads.close());
}

/** Makes the site safe after a loss. Gives what the operator should know. */
export function recoverSite(config: Config, database: Database, keys: Keys, loss: Loss): Promise<string[]> {
  return withSite(config, database, keys, (site) => recover(site, site.modules, loss));
}

/** Moves the database from the sealing key of `keys` to another. */
export function resealSite(config: Config, database: Database, keys: Keys, to: Sealer): Promise<void> {
  return withSite(config, database, keys, ({ modules }) =>
    resealDatabase(database.prisma, modules, { from: keys.sealer, to }),
  );
}
