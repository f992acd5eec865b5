import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { OperatorError } from '../../../platform/operator-error.js';

/** The major version of PostgreSQL inside the pinned PGlite, which opens no other's files. */
export const POSTGRES_MAJOR = '19';

export async function refuseOtherVersion(directory: string): Promise<void> {
  // A folder with no readable version is new or damaged, which the engine tells apart.
  const version = (await readFile(join(directory, 'PG_VERSION'), 'utf8').catch(() => '')).trim();
  if (version === POSTGRES_MAJOR || !/^\d+$/.test(version)) return;
  throw new OperatorError(
    `The embedded database in ${directory} is of PostgreSQL ${version}, and this version of Fairgammon has ${POSTGRES_MAJOR}. ` +
      'Run "fairgammon backup FILE" with the version that made it, move that folder aside, ' +
      'and run "fairgammon restore FILE --current" with this one.',
  );
}
