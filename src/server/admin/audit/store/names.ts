// Finding players by name. The expressions are spelled as the indexes on `matches` are.
import { SEATS, type Seat } from '../../../../game/rules/index.js';
import { Prisma } from '../../../db/generated/client.js';
import type { QueryQueue } from './query-queue.js';

const { sql, raw, join } = Prisma;

const NAMES_SCANNED = 100;
const NAMES_OFFERED = 8;

/** The condition that the player in a seat is the one asked for. */
export type NameTest = (seat: Seat) => Prisma.Sql;

const keyOf = (seat: Seat): Prisma.Sql => raw(`name_key(${seat}_name) COLLATE "C"`);

function isCalled(text: string): NameTest {
  return (seat) => sql`${keyOf(seat)} = name_key(${text})`;
}

function hasWordsOf(text: string): NameTest {
  return (seat) => sql`name_words(name_key(${raw(seat)}_name)) @> name_words(name_key(${text}))`;
}

/** The player of that whole name if there is one, so that "Bob" is not mixed up with "Bob Smith". */
export async function nameTestOf(queue: QueryQueue, text: string): Promise<NameTest> {
  const bearers = SEATS.map(
    (seat) => sql`(SELECT max(number) FROM matches WHERE ${isCalled(text)(seat)}) IS NOT NULL`,
  );
  const [{ isWhole }] = await queue.query<[{ isWhole: boolean }]>`
    SELECT ${join(bearers, ' OR ')} OR name_words(name_key(${text})) IS NULL AS "isWhole"`;
  return isWhole ? isCalled(text) : hasWordsOf(text);
}

/** Other names that begin with a text, or have its words. */
export async function similarNames(queue: QueryQueue, text: string): Promise<string[]> {
  const searches = SEATS.flatMap((seat) => {
    const select = sql`SELECT ${raw(seat)}_name AS name FROM matches`;
    const beginsSo = sql`${keyOf(seat)} > name_key(${text}) AND ${keyOf(seat)} < name_key(${`${text}\u{10ffff}`})`;
    return [
      sql`(${select} WHERE ${beginsSo} ORDER BY ${keyOf(seat)} LIMIT ${NAMES_SCANNED})`,
      sql`(${select} WHERE ${hasWordsOf(text)(seat)} LIMIT ${NAMES_SCANNED})`,
    ];
  });
  const rows = await queue.query<{ name: string }[]>`
    WITH found AS MATERIALIZED (${join(searches, ' UNION ')})
    SELECT name FROM found WHERE name_key(name) <> name_key(${text}) ORDER BY name LIMIT ${NAMES_OFFERED}`;
  return rows.map(({ name }) => name);
}
