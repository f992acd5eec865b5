import type { Query } from './sql.js';

/**
 * The highest match numbers below `before` that any table knows. Each step is one look into each primary key,
 * so the rows of a match whose own row is gone turn up without a scan.
 */
export async function tracedNumbers(query: Query, before: number, limit: number): Promise<number[]> {
  const rows = await query<{ found: number }[]>`
    WITH RECURSIVE walk(found, step) AS (
      SELECT ${before}::int, 0
      UNION ALL
      SELECT greatest(
        (SELECT max(number) FROM matches WHERE number < found),
        (SELECT max(match) FROM entries WHERE match < found),
        (SELECT max(match) FROM games WHERE match < found),
        (SELECT max(match) FROM archives WHERE match < found),
        (SELECT max(match) FROM sequences WHERE match < found),
        (SELECT max(match) FROM log_leaves WHERE match < found),
        (SELECT max(match) FROM audits WHERE match < found),
        (SELECT max(match) FROM dice_tallies WHERE match < found)
      ), step + 1 FROM walk WHERE found IS NOT NULL AND step < ${limit}
    )
    SELECT found FROM walk WHERE step > 0 AND found IS NOT NULL ORDER BY step`;
  return rows.map(({ found }) => found);
}

/** Whether this was an invitation that nobody accepted, and the server has deleted it. */
export async function wasCleared(query: Query, number: number): Promise<boolean> {
  const [{ cleared }] = await query<[{ cleared: boolean }]>`SELECT
    EXISTS (SELECT FROM endings WHERE match = ${number} AND kind = 'cleared')
    AND NOT EXISTS (SELECT FROM matches WHERE number = ${number})
    AND NOT EXISTS (SELECT FROM games WHERE match = ${number})
    AND NOT EXISTS (SELECT FROM log_leaves WHERE match = ${number}) AS cleared`;
  return cleared;
}

/** The runs of numbers between two, highest first, that were not invitations which the server has deleted. */
export async function gapsBetween(
  query: Query,
  low: number,
  high: number,
): Promise<{ from: number; to: number }[]> {
  if (low + 1 >= high) return [];
  return query`SELECT match + 1 AS from, next - 1 AS to FROM (
      SELECT match, lead(match, 1, ${high}::int) OVER (ORDER BY match) AS next FROM (
        SELECT match FROM endings WHERE kind = 'cleared' AND match > ${low} AND match < ${high}
        UNION ALL SELECT ${low}::int) AS known) AS runs
    WHERE match + 1 < next ORDER BY match DESC`;
}

/** The match of a game, by the game's number across the site. */
export async function matchOfGame(query: Query, gameId: number): Promise<number | undefined> {
  const [game] = await query<{ match: number }[]>`SELECT match FROM games WHERE id = ${gameId}`;
  return game?.match;
}

/** The last match number that was handed out, whether or not a row has it. */
export async function lastMatchNumber(query: Query): Promise<number> {
  const [{ last }] = await query<[{ last: number }]>`
    SELECT greatest(CASE WHEN is_called THEN last_value ELSE 0 END, (SELECT max(number) FROM matches),
      (SELECT max(match) FROM log_leaves))::int AS last
    FROM matches_number_seq`;
  return last;
}
