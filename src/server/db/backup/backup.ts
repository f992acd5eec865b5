import { existsSync } from 'node:fs';
import { join } from 'node:path';
import pg, { type ClientBase } from 'pg';
import { OperatorError, toError } from '../../../platform/operator-error.js';
import type { Database } from '../database.js';
import {
  appliedMigrations,
  applyMigrations,
  beginSchemaChange,
  findMigrations,
  LEDGER,
  readMigrations,
} from '../migrate.js';
import {
  BACKUP_FORMAT,
  type Header,
  type Item,
  type Row,
  readBackupFile,
  writeBackupFile,
} from './backup-file.js';
import { listEnums, listForeignKeys, listSequences, listTables, type Table } from './catalogue.js';

const quote = pg.escapeIdentifier;

const ROWS_PER_FETCH = 500;
const VALUES_PER_INSERT = 5000;
const CHARACTERS_PER_INSERT = 1_000_000;

const UNPARSED = { getTypeParser: () => String };

/** In the data directory. */
const BEFORE_UPGRADE = 'before-upgrade.gz';

async function writeSnapshot(session: ClientBase, file: string, fields: Partial<Header>): Promise<number> {
  let rows = 0;
  async function* snapshot(): AsyncGenerator<(Header | Item)[]> {
    await session.query('BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY');
    const migrations = await appliedMigrations(session);
    yield [{ ...BACKUP_FORMAT, createdAt: new Date().toISOString(), migrations, ...fields }];
    for (const table of await listTables(session)) {
      yield [table];
      for await (const batch of readTable(session, table)) {
        rows += batch.length;
        yield batch;
      }
    }
    // Sequences ignore snapshots. Read last, they are past every value in the rows.
    yield [...(await listSequences(session)), { end: true, rows }];
    await session.query('COMMIT');
  }
  await writeBackupFile(file, snapshot());
  return rows;
}

/**
 * Writes every table, as of one moment, to a new file that only its owner can read.
 * PostgreSQL goes on serving meanwhile; on the embedded database other queries wait, so give it a copy.
 */
export async function writeBackup(
  database: Database,
  file: string,
  fields: Pick<Header, 'sealedSigningKey' | 'live'> = {},
): Promise<{ rows: number }> {
  if (existsSync(file)) throw new OperatorError(`${file} already exists. Choose another name, or remove it.`);
  return { rows: await database.withSession((session) => writeSnapshot(session, file, fields)) };
}

/** It is the earlier version that must read this, so it is in format 1, which all do. The keys stay where they are. */
export async function backUpBeforeUpgrade(
  session: ClientBase,
  dataDir: string,
  tell: (sentence: string) => void,
): Promise<void> {
  const file = join(dataDir, BEFORE_UPGRADE);
  tell(`The tables need an upgrade. Saving them first in ${file}, which the earlier version can restore.`);
  await writeSnapshot(session, file, { version: 1, keys: {} }).catch((cause) => {
    throw new OperatorError(`The tables were not upgraded. ${toError(cause).message}`, { cause });
  });
}

/**
 * Fills an empty database from a backup, all or nothing. The tables are rebuilt as they were when the
 * backup was made, filled, and then migrated to this version.
 *
 * `beforeCommit` runs once the whole file has proved good. It is the place to write
 * the keys; if it throws, the database stays empty.
 */
export async function restoreBackup(
  database: Database,
  file: string,
  beforeCommit?: (header: Header, session: ClientBase) => void | Promise<void>,
): Promise<{ header: Header; rows: number }> {
  const current = await readMigrations();
  return readBackupFile(file, (header, items) =>
    database.withSession(async (session) => {
      const original = findMigrations(header.migrations, current, `The backup ${file}`);
      try {
        await beginSchemaChange(session);
        await dropEmptyTables(session);
        await applyMigrations(session, original);
        const rows = await withoutForeignKeys(session, () => load(session, items));
        await applyMigrations(session, current);
        // Without statistics, the planner would take every table for an empty one.
        await session.query('ANALYZE');
        await beforeCommit?.(header, session);
        await session.query('COMMIT');
        return { header, rows };
      } catch (cause) {
        if (!(cause instanceof pg.DatabaseError)) throw cause;
        throw new OperatorError(`The database refused the backup ${file}: ${cause.message}`, { cause });
      }
    }),
  );
}

async function* readTable(session: ClientBase, { table, columns }: Table): AsyncGenerator<Row[]> {
  await session.query(
    `DECLARE backup NO SCROLL CURSOR FOR SELECT ${columns.map(quote)} FROM ${quote(table)}`,
  );
  for (;;) {
    const text = `FETCH ${ROWS_PER_FETCH} FROM backup`;
    const { rows } = await session.query<Row>({ text, rowMode: 'array', types: UNPARSED });
    if (rows.length === 0) break;
    yield rows;
  }
  await session.query('CLOSE backup');
}

async function dropEmptyTables(session: ClientBase): Promise<void> {
  const tables = (await listTables(session)).map(({ table }) => table);
  const refuseRows = async (): Promise<void> => {
    for (const table of tables) {
      const { rowCount } = await session.query(`SELECT FROM ${quote(table)} LIMIT 1`);
      if (rowCount === 0) continue;
      throw new OperatorError(
        `The database is not empty: its table ${table} has rows. A backup is restored only into a new ` +
          'database or data directory, on which no server has run. For the embedded database, move DATA_DIR/db aside.',
      );
    }
  };
  const all = [LEDGER, ...tables].map(quote);
  // First without the lock, which would stall a live server; then with it, so that no row can slip in.
  await refuseRows();
  await session.query(`LOCK TABLE ${all}`);
  await refuseRows();
  await session.query(`DROP TABLE ${all} CASCADE`);
  for (const name of await listEnums(session)) await session.query(`DROP TYPE ${quote(name)}`);
}

/** Lets rows arrive in any order. Putting a key back checks them all. */
async function withoutForeignKeys<T>(session: ClientBase, work: () => Promise<T>): Promise<T> {
  const foreignKeys = await listForeignKeys(session);
  for (const { table, name } of foreignKeys) {
    await session.query(`ALTER TABLE ${quote(table)} DROP CONSTRAINT ${quote(name)}`);
  }
  const result = await work();
  for (const { table, name, definition } of foreignKeys) {
    await session.query(`ALTER TABLE ${quote(table)} ADD CONSTRAINT ${quote(name)} ${definition}`);
  }
  return result;
}

/** Gives the number of rows. */
async function load(session: ClientBase, items: AsyncIterable<Item>): Promise<number> {
  let table: Table | undefined;
  let batch: Row[] = [];
  let characters = 0;
  let total = 0;
  const flush = async (): Promise<void> => {
    if (table && batch.length > 0) await insert(session, table, batch);
    total += batch.length;
    batch = [];
    characters = 0;
  };

  for await (const item of items) {
    if (Array.isArray(item)) {
      batch.push(item);
      for (const value of item) characters += value?.length ?? 0;
      if (batch.length * item.length >= VALUES_PER_INSERT || characters >= CHARACTERS_PER_INSERT)
        await flush();
      continue;
    }
    await flush();
    if ('table' in item) table = item;
    if ('sequence' in item) await session.query('SELECT setval($1, $2)', [quote(item.sequence), item.value]);
  }
  return total;
}

/** Untyped parameters take their columns' types, so the text needs no casts. */
async function insert(session: ClientBase, { table, columns }: Table, rows: readonly Row[]): Promise<void> {
  let parameter = 0;
  const tuples = rows.map((row) => `(${row.map(() => `$${++parameter}`)})`);
  await session.query(
    `INSERT INTO ${quote(table)} (${columns.map(quote)}) OVERRIDING SYSTEM VALUE VALUES ${tuples}`,
    rows.flat(),
  );
}
