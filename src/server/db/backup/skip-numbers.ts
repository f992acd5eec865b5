import type { ClientBase } from 'pg';

const DAY_SECONDS = 24 * 3600;

/**
 * More numbers of one kind than a site gives out in this time. It grows with every second, so a second restore
 * of one backup also passes the numbers that were given out after the first.
 */
function numbersIn(seconds: number): number {
  return 100_000 + Math.ceil(10 * Math.min(seconds, DAY_SECONDS) + Math.max(0, seconds - DAY_SECONDS));
}

/** Moves every counter past the numbers that the site may have given out since the backup. */
export async function skipNumbers(session: ClientBase, backupAgeMs: number): Promise<void> {
  await session.query(
    `SELECT setval(quote_ident(sequencename), coalesce(last_value, 0) + $1)
     FROM pg_sequences WHERE schemaname = current_schema()`,
    [numbersIn(Math.max(0, backupAgeMs) / 1000)],
  );
}
