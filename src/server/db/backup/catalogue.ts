// What the current schema holds, asked of the database so that later migrations need no change here.
import type { ClientBase } from 'pg';
import { LEDGER } from '../migrate.js';

const CURRENT_SCHEMA = '(SELECT oid FROM pg_namespace WHERE nspname = current_schema())';

export interface Table {
  readonly table: string;
  /** Without generated columns, which cannot be written. */
  readonly columns: string[];
}

export interface Sequence {
  readonly sequence: string;
  /** The last value handed out. */
  readonly value: string;
}

export interface ForeignKey {
  readonly table: string;
  readonly name: string;
  readonly definition: string;
}

/** Every table but the ledger of migrations. */
export async function listTables(session: ClientBase): Promise<Table[]> {
  const { rows } = await session.query<Table>(
    `SELECT relname AS "table", array_agg(attname::text ORDER BY attnum) AS columns
     FROM pg_class JOIN pg_attribute ON attrelid = pg_class.oid
     WHERE relnamespace = ${CURRENT_SCHEMA} AND relkind IN ('r', 'p') AND NOT relispartition
       AND relname <> $1 AND attnum > 0 AND NOT attisdropped AND attgenerated = ''
     GROUP BY relname ORDER BY relname`,
    [LEDGER],
  );
  return rows;
}

/** The sequences that have been used. */
export async function listSequences(session: ClientBase): Promise<Sequence[]> {
  const { rows } = await session.query<Sequence>(
    `SELECT sequencename AS sequence, last_value::text AS value FROM pg_sequences
     WHERE schemaname = current_schema() AND last_value IS NOT NULL ORDER BY sequencename`,
  );
  return rows;
}

export async function listForeignKeys(session: ClientBase): Promise<ForeignKey[]> {
  const { rows } = await session.query<ForeignKey>(
    `SELECT relname AS "table", conname AS name, pg_get_constraintdef(pg_constraint.oid) AS definition
     FROM pg_constraint JOIN pg_class ON pg_class.oid = conrelid
     WHERE connamespace = ${CURRENT_SCHEMA} AND contype = 'f' AND conparentid = 0`,
  );
  return rows;
}

export async function listEnums(session: ClientBase): Promise<string[]> {
  const { rows } = await session.query<{ name: string }>(
    `SELECT typname AS name FROM pg_type WHERE typnamespace = ${CURRENT_SCHEMA} AND typtype = 'e'`,
  );
  return rows.map(({ name }) => name);
}
