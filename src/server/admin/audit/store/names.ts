// Finding players by name. The expressions are spelled as the indexes on `matches` and `members` are.
import type { Seat } from '../../../../game/rules/index.js';
import { Prisma } from '../../../db/generated/client.js';
import type { Query } from './sql.js';

const { sql, raw, join } = Prisma;

const NAMES_SCANNED = 100;
const NAMES_OFFERED = 8;
const MEMBERS_MATCHED = 1000;

/** The condition that the player in a seat is the one asked for. */
export type NameTest = (seat: Seat) => Prisma.Sql;

/** A member is found by the name in a match's record, and by their present one. */
const NAME_COLUMNS = [
  ['matches', 'white_name'],
  ['matches', 'black_name'],
  ['members', 'name'],
] as const;

/** What the player in a seat of `matches` is called now. */
export function presentName(seat: Seat): Prisma.Sql {
  return raw(`coalesce((SELECT name FROM members WHERE members.number = ${seat}_member), ${seat}_name)`);
}

const keyOf = (column: string): Prisma.Sql => raw(`name_key(${column}) COLLATE "C"`);

function isCalled(column: string, text: string): Prisma.Sql {
  return sql`${keyOf(column)} = name_key(${text})`;
}

function hasWordsOf(column: string, text: string): Prisma.Sql {
  return sql`name_words(name_key(${raw(column)})) @> name_words(name_key(${text}))`;
}

/** The player of that whole name if there is one, so that "Bob" is not mixed up with "Bob Smith". */
export async function nameTestOf(query: Query, text: string): Promise<NameTest> {
  const bearers = NAME_COLUMNS.map(
    ([table, column]) =>
      sql`(SELECT max(number) FROM ${raw(table)} WHERE ${isCalled(column, text)}) IS NOT NULL`,
  );
  const [{ isWhole }] = await query<[{ isWhole: boolean }]>`
    SELECT ${join(bearers, ' OR ')} OR name_words(name_key(${text})) IS NULL AS "isWhole"`;
  const fits = isWhole ? isCalled : hasWordsOf;
  const [{ members }] = await query<[{ members: number[] }]>`
    SELECT ARRAY(SELECT number FROM members WHERE ${fits('name', text)} LIMIT ${MEMBERS_MATCHED}) AS members`;
  // Without the OR, a search reads its index in order and stops early.
  if (members.length === 0) return (seat) => fits(`${seat}_name`, text);
  return (seat) => sql`(${fits(`${seat}_name`, text)} OR ${raw(seat)}_member = ANY(${members}::int[]))`;
}

/** Other names that begin with a text, or have its words. */
export async function similarNames(query: Query, text: string): Promise<string[]> {
  const searches = NAME_COLUMNS.flatMap(([table, column]) => {
    const [select, key] = [raw(`SELECT ${column} AS name FROM ${table}`), keyOf(column)];
    const beginsSo = sql`${key} > name_key(${text}) AND ${key} < name_key(${`${text}\u{10ffff}`})`;
    return [
      sql`(${select} WHERE ${beginsSo} ORDER BY ${key} LIMIT ${NAMES_SCANNED})`,
      sql`(${select} WHERE ${hasWordsOf(column, text)} LIMIT ${NAMES_SCANNED})`,
    ];
  });
  const rows = await query<{ name: string }[]>`
    WITH found AS MATERIALIZED (${join(searches, ' UNION ')})
    SELECT name FROM found WHERE name_key(name) <> name_key(${text}) ORDER BY name LIMIT ${NAMES_OFFERED}`;
  return rows.map(({ name }) => name);
}
