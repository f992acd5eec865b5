import { type Environment, readConfig } from '../server/config.js';
import { openDatabase } from '../server/db/database.js';
import { makeKeyText } from '../server/keys/key-file.js';
import { randomToken } from '../server/keys/secrets.js';
import { type RunningServer, type ServerOptions, startServer } from '../server/server.js';

/** A server on a free loopback port that writes nothing to disk, and waits for no countdown. */
export async function startThrowawayServer(
  settings: Environment = {},
  options: ServerOptions = {},
): Promise<RunningServer> {
  const env: Environment = {
    PORT: '0',
    LOG_LEVEL: 'silent',
    BACKUPS_KEPT: '0',
    START_SECONDS: '0',
    COMMANDS_PER_SECOND: '100000',
    ADDRESS_SHARE: '100',
    SIGNING_KEY: makeKeyText(),
    SEALING_KEY: makeKeyText(),
    ADMIN_TOKENS: `nobody:${randomToken()}`,
    ...settings,
  };
  return startServer(env, {
    ...options,
    database: options.database ?? (await openDatabase({ url: readConfig(env).DATABASE_URL })),
  });
}
