import pg, { type Pool } from 'pg';
import type { Change, MatchRow } from './change.js';
import { MATCH_JOB } from './change.js';

/** Archives and sequences are most of a match's bytes. They travel as one binary parameter, not as hex in JSON. */
class Blobs {
  readonly #parts: Uint8Array[] = [];
  #length = 0;

  /** Gives its place, as SQL counts. */
  add(bytes: Uint8Array): { start: number; length: number } {
    const start = this.#length + 1;
    this.#parts.push(bytes);
    this.#length += bytes.length;
    return { start, length: bytes.length };
  }

  get bytes(): Buffer {
    return Buffer.concat(this.#parts);
  }
}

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
    private_chat: row.privateChat,
    allows_rematch: row.allowsRematch,
    sealed_password: bytea(row.sealedPassword),
    white_name: row.whiteName,
    white_bot: row.whiteBot,
    white_member: row.whiteMember,
    rated: row.rated,
    white_token_hash: row.whiteTokenHash,
    state: row.state,
    black_name: row.blackName,
    black_bot: row.blackBot,
    black_member: row.blackMember,
    black_token_hash: row.blackTokenHash,
    white_score: row.whiteScore,
    black_score: row.blackScore,
    winner: row.winner,
    end_reason: row.endReason,
    ended_at: row.endedAt,
  };
}

/** The new rows of each table, keyed by column. */
function rowsOf(changes: readonly Change[], blobs: Blobs): Record<string, object[]> {
  const rows: Record<
    'entries' | 'matches' | 'games' | 'sequences' | 'archives' | 'jobs' | 'endings',
    object[]
  > = {
    entries: [],
    matches: [],
    games: [],
    sequences: [],
    archives: [],
    jobs: [],
    endings: [],
  };
  for (const { match, entries, row, game, sequence, archive, dueAt, ending } of changes) {
    for (const { position, seq, body, head, command } of entries) {
      rows.entries.push({ match, position, seq, body, head, command });
    }
    if (row) rows.matches.push(matchColumns(row));
    if (game) rows.games.push({ match, ...game });
    if (sequence)
      rows.sequences.push({ match, game: sequence.game, seat: sequence.seat, ...blobs.add(sequence.sealed) });
    if (archive)
      rows.archives.push({ match, game: archive.game, name: archive.name, ...blobs.add(archive.bytes) });
    if (dueAt !== undefined)
      rows.jobs.push({ kind: MATCH_JOB, subject: String(match), due_at: dueAt, claim: null });
    if (ending) rows.endings.push({ match, ...ending });
  }
  return rows;
}

/** The clauses of the statement that take one table's rows from a parameter. */
function clausesFor(table: string, columns: readonly string[], parameter: number): string {
  const source = `json_populate_recordset(NULL::${table}, $${parameter})`;
  const insert = (rest = ''): string =>
    `new_${table} AS (INSERT INTO ${table} (${columns}) SELECT ${columns} FROM ${source} ${rest})`;
  const upsert = (key: string, firstChanging: string): string => {
    const changing = columns.slice(columns.indexOf(firstChanging));
    return insert(
      `ON CONFLICT (${key}) DO UPDATE SET ${changing.map((name) => `${name} = excluded.${name}`)}`,
    );
  };
  const insertBlob = (label: string, blob: string): string =>
    `new_${table} AS (INSERT INTO ${table} (match, game, ${label}, ${blob})
      SELECT match, game, ${label}, substring((TABLE blobs) FROM start FOR length)
      FROM json_to_recordset($${parameter}) AS (match int, game int, ${label} text, start int, length int))`;
  switch (table) {
    case 'sequences':
      return insertBlob('seat', 'sealed');
    case 'archives':
      return insertBlob('name', 'bytes');
    case 'matches':
      return upsert('number', 'state');
    case 'jobs':
      return upsert('kind, subject', 'due_at');
    case 'endings':
      return `${insert('RETURNING match')},
        spent AS (DELETE FROM jobs WHERE kind = '${MATCH_JOB}' AND subject = ANY(ARRAY(TABLE new_endings)::text[]))`;
    default:
      return insert();
  }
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
  const blobs = new Blobs();
  const tables = Object.entries(rowsOf(changes, blobs)).filter(([, rows]) => rows.length > 0);
  const inserts = tables.map(([table, [first = {}]], index) =>
    clausesFor(table, Object.keys(first), index + 2),
  );
  const values = [blobs.bytes, ...tables.map(([, rows]) => JSON.stringify(rows))];
  const result = announcement
    ? `pg_notify($${values.push(announcement.channel)}, $${values.push(announcement.payload)})`
    : '1';
  await pool.query({
    // PostgreSQL cuts a statement's name at 63 bytes.
    name: `write ${tables.map(([table]) => table.slice(0, 3))}`,
    text: `WITH blobs AS (SELECT $1::bytea), ${inserts} SELECT ${result}`,
    values,
  });
}

const UNIQUE_VIOLATION = '23505';
const DEADLOCK = '40P01';
/** The classes of SQLSTATE for a bad value, a broken constraint, a row that is too large, and a trigger's refusal. */
const BAD_ROW = /^(22|23|54|P0)/;

/** `conflict`: another node wrote to the match first. `unstorable`: the database will never take these rows. */
export type WriteRefusal = 'conflict' | 'unstorable';

/** Why nothing of a write was stored, if one of its matches is the cause and not the database. */
export function refusalOfWrite(error: unknown): WriteRefusal | undefined {
  const code = (error instanceof pg.DatabaseError && error.code) || '';
  if (code === UNIQUE_VIOLATION || code === DEADLOCK) return 'conflict';
  return BAD_ROW.test(code) ? 'unstorable' : undefined;
}
