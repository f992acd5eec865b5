import type { Queryable } from '../db/backend.js';

const CORRECTION = 'clock-correction';

/** Until the site's time reaches `until`, it is the database's time plus `ms`. */
export interface Correction {
  readonly ms: number;
  readonly until: number;
}

/** Times are epoch milliseconds. */
export interface TimeReading {
  readonly time: number;
  readonly latestBeat: number;
  readonly correction: Correction | undefined;
}

export async function readTime(database: Queryable): Promise<TimeReading> {
  const { rows } = await database.query({
    name: 'time',
    text: `SELECT round(extract(epoch FROM clock_timestamp()) * 1000)::float8 AS time,
      (SELECT coalesce(max(beat_at), 0) FROM nodes) AS "latestBeat",
      (SELECT value FROM settings WHERE name = '${CORRECTION}') AS stored`,
  });
  const { time, latestBeat, stored } = rows[0];
  const [, ms, until] = stored?.split(' ') ?? [];
  return { time, latestBeat, correction: stored ? { ms: Number(ms), until: Number(until) } : undefined };
}

export async function writeCorrection(database: Queryable, { ms, until }: Correction): Promise<void> {
  await database.query('INSERT INTO settings VALUES ($1, $2) ON CONFLICT (name) DO UPDATE SET value = $2', [
    CORRECTION,
    `v1 ${ms} ${until}`,
  ]);
}

export async function removeCorrection(database: Queryable): Promise<void> {
  await database.query('DELETE FROM settings WHERE name = $1', [CORRECTION]);
}
