import type { AuditedMatch } from '../../../../api/audit.js';
import { Prisma } from '../../../db/generated/client.js';
import { auditedMatch } from './search.js';
import type { Query } from './sql.js';

const { sql, raw } = Prisma;

export type StoredEntry = readonly [position: number, seq: number | null, body: string, head: string | null];
export type StoredArchive = readonly [game: number, name: string, base64: string];

/** A digest of a match's rows when it had so many entries. */
export interface RowsDigest {
  readonly entries: number;
  readonly digest: string;
}

interface Tables {
  /** Null if the match's own row is gone. */
  readonly match: AuditedMatch | null;
  readonly games: readonly { readonly game: number; readonly id: number }[];
  readonly archiveNames: readonly string[];
  /** Of the ciphertext. No code of the audit opens a sealed sequence or password. */
  readonly sequences: readonly { readonly game: number; readonly seat: string; readonly sha256: string }[];
  /** From the last audit that it passed. */
  readonly passed: RowsDigest | null;
  /** Its entry in the public log. */
  readonly leaf: { readonly index: number; readonly seq: number; readonly hash: string } | null;
}

/** All that the database holds of one match, unchecked. */
export interface MatchRows extends Tables {
  readonly number: number;
  /** Whether it was marked as ended before its log was read. If not, the log may lag behind the tables. */
  readonly wasEnded: boolean;
  /** JSON arrays of `StoredEntry` and of `StoredArchive`, left as text for another thread to parse. */
  readonly entryPages: readonly string[];
  readonly archivePages: readonly string[];
}

/** With the names that the row has, since those are what the record must bear out. */
const AS_STORED = auditedMatch((seat) => raw(`${seat}_name`));

/** The tables that grow with a match, and how many of their rows make a short query. */
const PAGED = {
  entries: { key: raw('position'), columns: raw('position, seq, body, head'), size: 250 },
  archives: { key: raw('game'), columns: raw(`game, name, encode(bytes, 'base64')`), size: 4 },
};

async function readPages(query: Query, table: keyof typeof PAGED, number: number): Promise<string[]> {
  const { key, columns, size } = PAGED[table];
  const pages: string[] = [];
  for (let after = -(2 ** 31); ; ) {
    const rows = sql`SELECT * FROM ${raw(table)} WHERE match = ${number} AND ${key} > ${after} ORDER BY ${key}`;
    const [{ page, count, last }] = await query<[{ page: string; count: number; last: number }]>`
      SELECT json_agg(json_build_array(${columns}) ORDER BY ${key})::text AS page, count(*)::int, max(${key}) AS last
      FROM (${rows} LIMIT ${size}) AS rows`;
    if (count > 0) pages.push(page);
    if (count < size) return pages;
    after = last;
  }
}

async function readTables(query: Query, number: number): Promise<Tables> {
  const [tables] = await query<[Tables]>`SELECT
    (SELECT ${AS_STORED} FROM matches LEFT JOIN audits ON match = number WHERE number = ${number}) AS match,
    (SELECT coalesce(json_agg(json_build_object('game', game, 'id', id) ORDER BY game), '[]')
      FROM games WHERE match = ${number}) AS games,
    (SELECT coalesce(json_agg(name ORDER BY game), '[]') FROM archives WHERE match = ${number}) AS "archiveNames",
    (SELECT coalesce(json_agg(json_build_object('game', game, 'seat', seat, 'sha256', encode(sha256(sealed), 'hex'))
      ORDER BY game, seat), '[]') FROM sequences WHERE match = ${number}) AS sequences,
    (SELECT json_build_object('entries', entries, 'digest', digest)
      FROM audits WHERE match = ${number} AND digest IS NOT NULL) AS passed,
    (SELECT json_build_object('index', index, 'seq', seq, 'hash', hash) FROM log_leaves WHERE match = ${number}) AS leaf`;
  return tables;
}

/** Takes no lock and no transaction, which on the embedded database would hold up every move. */
export async function readMatchRows(query: Query, number: number): Promise<MatchRows> {
  const before = await readTables(query, number);
  const wasEnded = before.match?.state === 'ended';
  const entryPages = await readPages(query, 'entries', number);
  // Play goes on meanwhile. Read again, the tables hold at least all that the log announces.
  const tables = wasEnded
    ? before
    : { ...(await readTables(query, number)), passed: before.passed, leaf: before.leaf };
  const archivePages = tables.archiveNames.length > 0 ? await readPages(query, 'archives', number) : [];
  return { ...tables, number, wasEnded, entryPages, archivePages };
}

/** Whether no row at all speaks of the match. */
export function isUnknown({ match, passed, leaf, entryPages, games, archiveNames }: MatchRows): boolean {
  return !match && !passed && !leaf && entryPages.length + games.length + archiveNames.length === 0;
}
