import pg, { type Pool } from 'pg';
import type { Change, MatchRow } from './change.js';

function bytea(bytes: Uint8Array): string {
  return `\\x${Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).toString('hex')}`;
}

/** The columns from `state` on are those that change as the match goes on. */
function matchColumns(row: MatchRow): object {
  return {
    number: row.number,
    id: row.id,
    created_at: row.createdAt,
    variant: row.variant,
    dice: row.dice,
    length: row.length,
    cube: row.cube,
    clock: row.clock,
    listed: row.listed,
    invite_hash: row.inviteHash,
    sealed_password: bytea(row.sealedPassword),
    white_name: row.whiteName,
    white_bot: row.whiteBot,
    white_token_hash: row.whiteTokenHash,
    state: row.state,
    black_name: row.blackName,
    black_bot: row.blackBot,
    black_token_hash: row.blackTokenHash,
    white_score: row.whiteScore,
    black_score: row.blackScore,
    winner: row.winner,
    end_reason: row.endReason,
    ended_at: row.endedAt,
  };
}

/** The new rows of each table, keyed by column. */
function rowsOf(changes: readonly Change[]): Record<string, object[]> {
  const rows: Record<'entries' | 'matches' | 'games' | 'sequences' | 'archives', object[]> = {
    entries: [],
    matches: [],
    games: [],
    sequences: [],
    archives: [],
  };
  for (const { match, entries, row, game, sequence, archive } of changes) {
    for (const { position, seq, body, head, command, dueAt } of entries) {
      rows.entries.push({ match, position, seq, body, head, command, due_at: dueAt });
    }
    if (row) rows.matches.push(matchColumns(row));
    if (game) rows.games.push({ match, ...game });
    if (sequence) rows.sequences.push({ match, ...sequence, sealed: bytea(sequence.sealed) });
    if (archive) rows.archives.push({ match, ...archive, bytes: bytea(archive.bytes) });
  }
  return rows;
}

function insertInto(table: string, columns: readonly string[], parameter: number): string {
  const source = `json_populate_recordset(NULL::${table}, $${parameter})`;
  const insert = `INSERT INTO ${table} (${columns}) SELECT ${columns} FROM ${source}`;
  if (table !== 'matches') return insert;
  const progress = columns.slice(columns.indexOf('state'));
  return `${insert} ON CONFLICT (number) DO UPDATE SET ${progress.map((name) => `${name} = excluded.${name}`)}`;
}

export interface Announcement {
  readonly channel: string;
  readonly payload: string;
}

/**
 * Writes the changes of many matches in one prepared statement: one round trip, one transaction, one fsync.
 * It goes past Prisma, whose handling of the parameters would cost more than deciding the moves does.
 */
export async function writeChanges(
  pool: Pool,
  changes: readonly Change[],
  announcement?: Announcement,
): Promise<void> {
  const tables = Object.entries(rowsOf(changes)).filter(([, rows]) => rows.length > 0);
  const inserts = tables.map(
    ([table, [first = {}]], index) => `new_${table} AS (${insertInto(table, Object.keys(first), index + 1)})`,
  );
  const values = tables.map(([, rows]) => JSON.stringify(rows));
  const result = announcement
    ? `pg_notify($${values.push(announcement.channel)}, $${values.push(announcement.payload)})`
    : '1';
  await pool.query({
    name: `write ${tables.map(([table]) => table)}`,
    text: `WITH ${inserts} SELECT ${result}`,
    values,
  });
}

const UNIQUE_VIOLATION = '23505';
const DEADLOCK = '40P01';

/** Whether a write failed because another node wrote to one of its matches first. Nothing of it was stored. */
export function isConflict(error: unknown): boolean {
  return error instanceof pg.DatabaseError && (error.code === UNIQUE_VIOLATION || error.code === DEADLOCK);
}
