import type { Change } from './change.js';
import { Prisma, type PrismaClient } from './generated/client.js';

type Value = string | number | boolean | Date | Uint8Array | null;

/** A column's name, its SQL type, and where a row keeps its value. */
type Column<Row> = readonly [name: string, type: string, value: (row: Row) => Value];

/** One array a column makes the statement the same size for any number of rows. */
function table<Row>(
  rows: readonly Row[],
  columns: readonly Column<Row>[],
): { names: Prisma.Sql; source: Prisma.Sql } {
  const names = Prisma.raw(columns.map(([name]) => name).join(', '));
  const arrays = columns.map(([, type, value]) => Prisma.sql`${rows.map(value)}::${Prisma.raw(type)}[]`);
  return { names, source: Prisma.sql`unnest(${Prisma.join(arrays)}) AS given(${names})` };
}

function insert<Row>(into: string, rows: readonly Row[], columns: readonly Column<Row>[]): Prisma.Sql[] {
  if (rows.length === 0) return [];
  const { names, source } = table(rows, columns);
  return [Prisma.sql`INSERT INTO ${Prisma.raw(into)} (${names}) SELECT * FROM ${source}`];
}

type Part = Exclude<keyof Change, 'match' | 'entries'>;

function partsOf<Name extends Part>(
  changes: readonly Change[],
  name: Name,
): (NonNullable<Change[Name]> & { match: number })[] {
  return changes.flatMap((change) => {
    const part = change[name];
    return part ? [{ ...part, match: change.match }] : [];
  });
}

const PROGRESS_COLUMNS: readonly Column<NonNullable<Change['progress' | 'created']>>[] = [
  ['state', 'text', (row) => row.state],
  ['black_name', 'text', (row) => row.blackName],
  ['black_bot', 'boolean', (row) => row.blackBot],
  ['black_token_hash', 'text', (row) => row.blackTokenHash],
  ['white_score', 'int', (row) => row.whiteScore],
  ['black_score', 'int', (row) => row.blackScore],
  ['winner', 'text', (row) => row.winner],
  ['end_reason', 'text', (row) => row.endReason],
  ['ended_at', 'timestamptz', (row) => row.endedAt],
];

function updateProgress(changes: readonly Change[]): Prisma.Sql[] {
  const rows = partsOf(changes, 'progress');
  if (rows.length === 0) return [];
  const { source } = table(rows, [['number', 'int', (row) => row.match], ...PROGRESS_COLUMNS]);
  const assignments = Prisma.raw(PROGRESS_COLUMNS.map(([name]) => `${name} = given.${name}`).join(', '));
  return [Prisma.sql`UPDATE matches SET ${assignments} FROM ${source} WHERE matches.number = given.number`];
}

function writesOf(changes: readonly Change[]): Prisma.Sql[] {
  const entries = changes.flatMap(({ match, entries }) => entries.map((entry) => ({ match, entry })));
  return [
    ...insert('entries', entries, [
      ['match', 'int', (row) => row.match],
      ['position', 'int', ({ entry }) => entry.position],
      ['seq', 'int', ({ entry }) => entry.seq],
      ['body', 'text', ({ entry }) => entry.body],
      ['head', 'text', ({ entry }) => entry.head],
      ['command', 'text', ({ entry }) => entry.command],
      ['due_at', 'float8', ({ entry }) => entry.dueAt],
    ]),
    ...insert('matches', partsOf(changes, 'created'), [
      ['number', 'int', (row) => row.number],
      ['id', 'text', (row) => row.id],
      ['created_at', 'timestamptz', (row) => row.createdAt],
      ['variant', 'text', (row) => row.variant],
      ['dice', 'text', (row) => row.dice],
      ['length', 'int', (row) => row.length],
      ['cube', 'boolean', (row) => row.cube],
      ['clock', 'text', (row) => row.clock],
      ['listed', 'boolean', (row) => row.listed],
      ['invite_hash', 'text', (row) => row.inviteHash],
      ['white_token_hash', 'text', (row) => row.whiteTokenHash],
      ['sealed_password', 'bytea', (row) => row.sealedPassword],
      ['white_name', 'text', (row) => row.whiteName],
      ['white_bot', 'boolean', (row) => row.whiteBot],
      ...PROGRESS_COLUMNS,
    ]),
    ...updateProgress(changes),
    ...insert('games', partsOf(changes, 'game'), [
      ['id', 'int', (row) => row.id],
      ['match', 'int', (row) => row.match],
      ['game', 'int', (row) => row.game],
    ]),
    ...insert('sequences', partsOf(changes, 'sequence'), [
      ['match', 'int', (row) => row.match],
      ['game', 'int', (row) => row.game],
      ['seat', 'text', (row) => row.seat],
      ['sealed', 'bytea', (row) => row.sealed],
    ]),
    ...insert('archives', partsOf(changes, 'archive'), [
      ['match', 'int', (row) => row.match],
      ['game', 'int', (row) => row.game],
      ['name', 'text', (row) => row.name],
      ['bytes', 'bytea', (row) => row.bytes],
    ]),
  ];
}

export interface Announcement {
  readonly channel: string;
  readonly payload: string;
}

/** Writes the changes of many matches in one statement: one round trip, one transaction, one fsync. */
export async function writeChanges(
  prisma: PrismaClient,
  changes: readonly Change[],
  announcement?: Announcement,
): Promise<void> {
  const writes = writesOf(changes).map(
    (write, index) => Prisma.sql`${Prisma.raw(`write${index}`)} AS (${write})`,
  );
  const result = announcement
    ? Prisma.sql`pg_notify(${announcement.channel}, ${announcement.payload})`
    : Prisma.sql`1`;
  await prisma.$executeRaw`WITH ${Prisma.join(writes)} SELECT ${result}`;
}

const UNIQUE_VIOLATION = '23505';
const DEADLOCK = '40P01';

/** Whether a write failed because another node wrote to one of its matches first. Nothing of it was stored. */
export function isConflict(error: unknown): boolean {
  if (!(error instanceof Prisma.PrismaClientKnownRequestError)) return false;
  return [UNIQUE_VIOLATION, DEADLOCK].some((code) => error.message.includes(`Code: \`${code}\``));
}
