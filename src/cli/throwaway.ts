import { CAPABILITIES } from '../capabilities/index.js';
import { readConfig } from '../server/config.js';
import { makeKeyText } from '../server/keys/key-file.js';
import { randomToken } from '../server/keys/secrets.js';
import { type RunningServer, type ServerOptions, startServer } from '../server/server.js';
import { openDatabase } from '../store/database/database.js';

/** A server on a free loopback port that writes nothing to disk, and waits for no countdown. */
export async function startThrowawayServer(
  settings: Readonly<Record<string, string | undefined>> = {},
  options: ServerOptions = {},
): Promise<RunningServer> {
  const config = readConfig({
    PORT: '0',
    LOG_LEVEL: 'silent',
    START_SECONDS: '0',
    COMMANDS_PER_SECOND: '100000',
    SIGNING_KEY: makeKeyText(),
    SEALING_KEY: makeKeyText(),
    ADMIN_TOKENS: `nobody:${randomToken()}`,
    ...settings,
  });
  return startServer(config, {
    capabilities: CAPABILITIES,
    ...options,
    database: options.database ?? (await openDatabase({ url: config.DATABASE_URL })),
  });
}
