import type { ClientBase } from 'pg';

/** What our queries take for granted, whatever the server, the database or the user has as its default. */
const ASSUMED = {
  // Prisma names this schema in its queries, so migrations and raw SQL must mean the same one.
  search_path: 'public',
  // Prisma writes times without a zone, and reads them as ISO text in UTC.
  TimeZone: 'UTC',
  DateStyle: 'ISO',
  IntervalStyle: 'postgres',
  client_encoding: 'UTF8',
  standard_conforming_strings: 'on',
  bytea_output: 'hex',
  // Epoch milliseconds are stored as floats, which must not be rounded on the way out.
  extra_float_digits: '3',
  default_transaction_isolation: 'read committed',
};

/** Only `off` answers before the commit is on disk. The stricter levels are the operator's choice. */
const DURABLE_COMMITS = `SELECT set_config('synchronous_commit', 'on', false) WHERE current_setting('synchronous_commit') = 'off'`;

/** By statements, because PgBouncer refuses most settings as start-up parameters. */
export async function prepareSession(
  session: ClientBase,
  limits: Record<string, number> = {},
): Promise<void> {
  const settings = Object.entries({ ...ASSUMED, ...limits }).map(
    ([name, value]) => `SET ${name} = '${value}'`,
  );
  await session.query([...settings, DURABLE_COMMITS].join('; '));
}
