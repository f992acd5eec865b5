import type { PrismaClient } from '../../../store/generated/client.js';
import type { AuditedMatch } from '../protocol.js';
import { AUDITED_MATCH } from './search.js';

const ENTRIES_PER_QUERY = 2000;

export type StoredEntry = readonly [position: number, seq: number | null, body: string, head: string | null];

/** A digest of a match's rows when it had so many entries. */
export interface Seal {
  readonly entries: number;
  readonly digest: string;
}

interface Tables {
  /** Null if the match's own row is gone. */
  readonly match: AuditedMatch | null;
  readonly games: readonly { readonly game: number; readonly id: number }[];
  readonly archives: readonly { readonly game: number; readonly name: string; readonly base64: string }[];
  /** Of the ciphertext. No code of the console opens a sealed sequence or password. */
  readonly sequences: readonly { readonly game: number; readonly seat: string; readonly sha256: string }[];
  readonly seal: Seal | null;
}

/** All that the database holds of one match, unchecked. */
export interface Dossier extends Tables {
  readonly number: number;
  /** Whether it was marked as ended before its log was read. If not, the log may lag behind the tables. */
  readonly wasEnded: boolean;
  /** JSON arrays of `StoredEntry`, left as text for another thread to parse. */
  readonly entryPages: readonly string[];
}

async function readTables(prisma: PrismaClient, number: number): Promise<Tables> {
  const [tables] = await prisma.$queryRaw<[Tables]>`SELECT
    (SELECT ${AUDITED_MATCH} FROM matches LEFT JOIN audits ON match = number WHERE number = ${number}) AS match,
    (SELECT coalesce(json_agg(json_build_object('game', game, 'id', id) ORDER BY game), '[]')
      FROM games WHERE match = ${number}) AS games,
    (SELECT coalesce(json_agg(json_build_object('game', game, 'name', name, 'base64', encode(bytes, 'base64'))
      ORDER BY game), '[]') FROM archives WHERE match = ${number}) AS archives,
    (SELECT coalesce(json_agg(json_build_object('game', game, 'seat', seat, 'sha256', encode(sha256(sealed), 'hex'))
      ORDER BY game, seat), '[]') FROM sequences WHERE match = ${number}) AS sequences,
    (SELECT json_build_object('entries', entries, 'digest', digest)
      FROM audits WHERE match = ${number} AND digest IS NOT NULL) AS seal`;
  return tables;
}

async function readEntryPages(prisma: PrismaClient, number: number): Promise<string[]> {
  const pages: string[] = [];
  for (let after = -(2 ** 31); ; ) {
    const [{ page, count, last }] = await prisma.$queryRaw<[{ page: string; count: number; last: number }]>`
      SELECT json_agg(json_build_array(position, seq, body, head) ORDER BY position)::text AS page,
        count(*)::int, max(position) AS last
      FROM (SELECT position, seq, body, head FROM entries WHERE match = ${number} AND position > ${after}
        ORDER BY position LIMIT ${ENTRIES_PER_QUERY}) AS rows`;
    if (count > 0) pages.push(page);
    if (count < ENTRIES_PER_QUERY) return pages;
    after = last;
  }
}

/** Takes no lock and no transaction, which on the embedded database would hold up every move. */
export async function readDossier(prisma: PrismaClient, number: number): Promise<Dossier> {
  const before = await readTables(prisma, number);
  const wasEnded = before.match?.state === 'ended';
  const entryPages = await readEntryPages(prisma, number);
  // Play goes on meanwhile. Read again, the tables hold at least all that the log announces.
  const tables = wasEnded ? before : { ...(await readTables(prisma, number)), seal: before.seal };
  return { ...tables, number, wasEnded, entryPages };
}

/**
 * The highest match numbers below `before` that any table knows. Each step is one look into each primary key,
 * so the rows of a match whose own row is gone turn up without a scan.
 */
export async function tracedNumbers(prisma: PrismaClient, before: number, limit: number): Promise<number[]> {
  const rows = await prisma.$queryRaw<{ found: number }[]>`
    WITH RECURSIVE walk(found, step) AS (
      SELECT ${before}::int, 0
      UNION ALL
      SELECT greatest(
        (SELECT max(number) FROM matches WHERE number < found),
        (SELECT max(match) FROM entries WHERE match < found),
        (SELECT max(match) FROM games WHERE match < found),
        (SELECT max(match) FROM archives WHERE match < found),
        (SELECT max(match) FROM sequences WHERE match < found),
        (SELECT max(match) FROM audits WHERE match < found),
        (SELECT max(match) FROM dice_tallies WHERE match < found)
      ), step + 1 FROM walk WHERE found IS NOT NULL AND step < ${limit}
    )
    SELECT found FROM walk WHERE step > 0 AND found IS NOT NULL ORDER BY step`;
  return rows.map(({ found }) => found);
}

/** The last match number that was handed out, whether or not a row has it. */
export async function lastMatchNumber(prisma: PrismaClient): Promise<number> {
  const [{ last }] = await prisma.$queryRaw<[{ last: number }]>`
    SELECT greatest(CASE WHEN is_called THEN last_value ELSE 0 END, (SELECT max(number) FROM matches))::int AS last
    FROM matches_number_seq`;
  return last;
}
