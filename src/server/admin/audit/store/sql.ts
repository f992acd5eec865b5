import { Prisma } from '../../../db/generated/client.js';

const { sql, raw, join } = Prisma;

/** A tag for a template of SQL. */
export type Query = <Rows>(text: TemplateStringsArray, ...values: unknown[]) => Promise<Rows>;

/** A column's time as ISO 8601, whatever the database's own settings. */
export function iso(column: string): Prisma.Sql {
  return raw(`to_char(${column} AT TIME ZONE 'UTC', 'YYYY-MM-DD"T"HH24:MI:SS.MS"Z"')`);
}

/** The conditions that are given, together. */
export function allOf(conditions: readonly (Prisma.Sql | false | 0 | '' | undefined)[]): Prisma.Sql {
  return join([sql`true`, ...conditions.filter(Boolean)], ' AND ');
}

/** Whether a column's time lies within two UTC days, both included. */
export function withinDays(column: string, from: string | undefined, to: string | undefined): Prisma.Sql {
  return allOf([
    from && sql`${raw(column)} >= ${`${from}T00:00:00Z`}::timestamptz`,
    to && sql`${raw(column)} <= ${`${to}T23:59:59.999Z`}::timestamptz`,
  ]);
}

/** No query looks at more keys than this, so none holds up play, however large the table. */
const WINDOW = 5000;

/** The keys from `highest` down to `lowest`, in windows whose bounds are both included. */
export function* windowsOf(lowest: number, highest: number): Generator<[low: number, high: number]> {
  for (let high = highest; high >= lowest; high -= WINDOW) yield [Math.max(lowest, high - WINDOW + 1), high];
}
