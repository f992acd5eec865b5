import { setTimeout as sleep } from 'node:timers/promises';
import type { ClientBase } from 'pg';
import { OperatorError } from '../../platform/operator-error.js';

/** A node beats each second. One that beat this lately may be running, unless it lets two beats pass. */
const RECENT_MS = 30_000;
const TWO_BEATS_MS = 2500;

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

/** A node of an older version would go on writing without the rows that the new tables need. */
export async function refuseRunningNodes(session: ClientBase): Promise<void> {
  const latestBeat = async (): Promise<number | undefined> => {
    const sql = 'SELECT max(beat_at) AS at FROM nodes WHERE beat_at > extract(epoch FROM now()) * 1000 - $1';
    return (await session.query<{ at: number | null }>(sql, [RECENT_MS])).rows[0]?.at ?? undefined;
  };
  const before = await latestBeat();
  if (before === undefined) return;
  await sleep(TWO_BEATS_MS);
  if (((await latestBeat()) ?? before) === before) return;
  throw new OperatorError(
    'The tables need an upgrade, but a node of an older version is running on them. Stop every node first.',
  );
}
