import { setTimeout as sleep } from 'node:timers/promises';
import type { ClientBase } from 'pg';
import { OperatorError } from '../../platform/operator-error.js';
import type { Queryable } from './backend.js';

/** A node beats each second. One that beat this lately may be running, unless it lets two beats pass. */
const RECENT_MS = 30_000;
const TWO_BEATS_MS = 2500;
const LOOK_MS = 100;

/** In any other encoding, some names and lines of chat could not be stored. */
export async function refuseOtherEncoding(session: ClientBase): Promise<void> {
  const { rows } = await session.query<{ server_encoding: string }>('SHOW server_encoding');
  const encoding = rows[0]?.server_encoding;
  if (encoding === 'UTF8') return;
  throw new OperatorError(
    `The database's encoding is ${encoding}, and Fairgammon needs UTF-8. Make one with ` +
      '"createdb --encoding=UTF8 --template=template0 --locale=C NAME". pg_dump and psql move any data into it.',
  );
}

/** Goes by whether the beats change. A beat that is only recent may be from a clock that was ahead. */
export async function hasRunningNode(database: Queryable): Promise<boolean> {
  const sql = `SELECT sum(beat_at::numeric) AS beats, max(beat_at) > extract(epoch FROM now()) * 1000 - $1 AS "isRecent" FROM nodes`;
  const read = async (): Promise<{ beats: string | null; isRecent: boolean | null }> =>
    (await database.query(sql, [RECENT_MS])).rows[0];
  const { beats, isRecent } = await read();
  for (let waited = 0; isRecent && waited < TWO_BEATS_MS; waited += LOOK_MS) {
    await sleep(LOOK_MS);
    if ((await read()).beats !== beats) return true;
  }
  return false;
}

/** A node of an older version would go on writing without the rows that the new tables need. */
export async function refuseRunningNodes(session: ClientBase): Promise<void> {
  if (!(await hasRunningNode(session))) return;
  throw new OperatorError(
    'The tables need an upgrade, but a node of an older version is running on them. Stop every node first.',
  );
}
