import { startThrowawayServer } from '../../src/cli/throwaway.js';
import type { Environment } from '../../src/server/config.js';
import type { ServerOptions } from '../../src/server/server.js';
import { borrowDatabase } from './spare-databases.js';

/** A real server on an empty embedded database, unless it is given another, with no countdown before a game. */
export async function startTestServer(settings: Environment = {}, options: ServerOptions = {}) {
  const database = options.database ?? (settings.DATABASE_URL ? undefined : await borrowDatabase());
  return startThrowawayServer(settings, { ...options, database });
}
