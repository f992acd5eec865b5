import { randomUUID } from 'node:crypto';
import { readdir, readFile } from 'node:fs/promises';
import pg, { type ClientBase } from 'pg';
import { sha256Hex } from '../../game/dice/index.js';
import { OperatorError } from '../../platform/operator-error.js';
import { packageFile } from '../../platform/package-file.js';
import type { Queryable } from './backend.js';
import { refuseOtherEncoding, refuseRunningNodes } from './preconditions.js';

/** What a database or a backup remembers of a migration. */
export interface AppliedMigration {
  readonly name: string;
  readonly checksum: string;
}

export interface Migration extends AppliedMigration {
  readonly sql: string;
}

/** The ledger and the advisory lock are Prisma's own, so `prisma migrate deploy` agrees with us. */
export const LEDGER = '_prisma_migrations';
const MIGRATION_LOCK = 72707369;

const CREATE_LEDGER = `CREATE TABLE IF NOT EXISTS ${LEDGER} (
  id varchar(36) PRIMARY KEY,
  checksum varchar(64) NOT NULL,
  finished_at timestamptz,
  migration_name varchar(255) NOT NULL,
  logs text,
  rolled_back_at timestamptz,
  started_at timestamptz NOT NULL DEFAULT now(),
  applied_steps_count integer NOT NULL DEFAULT 0
)`;

/** This version's migrations, oldest first. */
export async function readMigrations(): Promise<Migration[]> {
  const entries = await readdir(packageFile('prisma/migrations'), { withFileTypes: true });
  const names = entries.filter((entry) => entry.isDirectory()).map((entry) => entry.name);
  return Promise.all(
    names.sort().map(async (name) => {
      const text = await readFile(packageFile(`prisma/migrations/${name}/migration.sql`), 'utf8');
      // A checkout with Windows line ends is the same migration.
      const sql = text.replaceAll('\r\n', '\n');
      return { name, sql, checksum: sha256Hex(sql) };
    }),
  );
}

export async function hasTables(database: Queryable): Promise<boolean> {
  return (await database.query('SELECT to_regclass($1) IS NOT NULL AS found', [LEDGER])).rows[0].found;
}

/** Whether the tables are those of an earlier version. */
export async function needsUpgrade(session: ClientBase): Promise<boolean> {
  if (!(await hasTables(session))) return false;
  const migrations = await readMigrations();
  const applied = findMigrations(await appliedMigrations(session), migrations, 'The database');
  return applied.length > 0 && applied.length < migrations.length;
}

/** Applies all pending migrations or none. Nodes that start together take turns. */
export async function migrate(session: ClientBase): Promise<void> {
  const migrations = await readMigrations();
  try {
    await refuseOtherEncoding(session);
    await beginSchemaChange(session);
    await applyMigrations(session, migrations);
    await session.query('COMMIT');
  } catch (error) {
    if (!(error instanceof pg.DatabaseError)) throw error;
    throw new OperatorError(
      `The tables could not be set up, and nothing was changed: ${error.message}. ` +
        'Fairgammon needs a database of its own, in which its user may create tables.',
      { cause: error },
    );
  }
}

/** Begins a transaction that holds the migration lock. */
export async function beginSchemaChange(session: ClientBase): Promise<void> {
  await session.query('BEGIN');
  await session.query('SELECT pg_advisory_xact_lock($1)', [MIGRATION_LOCK]);
}

/** Within `beginSchemaChange`, applies those of `migrations` that the database lacks. */
export async function applyMigrations(session: ClientBase, migrations: readonly Migration[]): Promise<void> {
  await session.query(CREATE_LEDGER);
  const applied = findMigrations(await appliedMigrations(session), migrations, 'The database');
  const pending = migrations.filter((migration) => !applied.includes(migration));
  if (applied.length > 0 && pending.length > 0) await refuseRunningNodes(session);
  for (const { name, checksum, sql } of pending) {
    await session.query(sql);
    await session.query(
      `INSERT INTO ${LEDGER} (id, checksum, migration_name, finished_at, applied_steps_count)
       VALUES ($1, $2, $3, now(), 1)`,
      [randomUUID(), checksum, name],
    );
  }
}

export async function appliedMigrations(session: ClientBase): Promise<AppliedMigration[]> {
  const { rows } = await session.query<AppliedMigration>(
    `SELECT migration_name AS name, checksum FROM ${LEDGER}
     WHERE finished_at IS NOT NULL AND rolled_back_at IS NULL ORDER BY migration_name`,
  );
  return rows;
}

/** Looks up each applied migration among the known ones. `subject` begins the message of a refusal. */
export function findMigrations(
  applied: readonly AppliedMigration[],
  known: readonly Migration[],
  subject: string,
): Migration[] {
  return applied.map(({ name, checksum }) => {
    const migration = known.find((candidate) => candidate.name === name);
    if (!migration) {
      throw new OperatorError(
        `${subject} was made by a newer version of Fairgammon: it has the migration ${name}, ` +
          'which this version lacks. Upgrade Fairgammon.',
      );
    }
    if (migration.checksum !== checksum) {
      throw new OperatorError(
        `${subject} was made with a different text of the migration ${name}. Put back the original ` +
          `prisma/migrations/${name}/migration.sql, and make changes in a new migration.`,
      );
    }
    return migration;
  });
}
