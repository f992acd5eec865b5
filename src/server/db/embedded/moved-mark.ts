// A site that has moved to PostgreSQL leaves its embedded database behind. A server that started on that one, as when
// DATABASE_URL is forgotten, would lack all that has happened since, and sign a second history of the public log.
import { existsSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { OperatorError } from '../../../platform/operator-error.js';

const MARK = 'MOVED';

/** Says whether there was a database to mark. */
export async function markMoved(directory: string): Promise<boolean> {
  if (!existsSync(directory)) return false;
  await writeFile(join(directory, MARK), 'This site has moved to PostgreSQL.\n', { flush: true });
  return true;
}

export function refuseMoved(directory: string): void {
  const mark = join(directory, MARK);
  if (!existsSync(mark)) return;
  throw new OperatorError(
    `This site has moved to PostgreSQL, so the embedded database in ${directory} is out of date. Set DATABASE_URL. ` +
      'To move the site back, move that folder aside, and restore a backup from PostgreSQL. ' +
      `If no server has run on PostgreSQL since the move, you can delete ${mark} instead.`,
  );
}
