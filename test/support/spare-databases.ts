import type { ClientBase } from 'pg';
import { type Database, openDatabase } from '../../src/server/db/database.js';
import { LEDGER, migrate } from '../../src/server/db/migrate.js';

/** Changes with whatever a test may do to the schema. PostgreSQL numbers its own objects below 16384. */
const FINGERPRINT = `SELECT md5(string_agg(part, ' ' ORDER BY part)) AS fingerprint FROM (
  SELECT oid || relname FROM pg_class WHERE oid >= 16384
  UNION ALL SELECT attrelid || ':' || xmin FROM pg_attribute WHERE attrelid >= 16384
  UNION ALL SELECT oid || ':' || xmin FROM pg_constraint WHERE oid >= 16384
  UNION ALL SELECT oid || ':' || xmin FROM pg_trigger WHERE oid >= 16384
  UNION ALL SELECT oid || ':' || xmin FROM pg_proc WHERE oid >= 16384
  UNION ALL SELECT ledger::text FROM ${LEDGER} ledger
) AS parts(part)`;

const USED_TABLES = `SELECT oid::regclass AS name FROM pg_class
  WHERE relnamespace = 'public'::regnamespace AND relkind = 'r' AND relname <> '${LEDGER}'
    AND pg_relation_size(oid) > 0`;

const RESTART_SEQUENCES = 'SELECT setval(seqrelid, seqstart, false) FROM pg_sequence';

const fingerprintOf = async (session: ClientBase) => (await session.query(FINGERPRINT)).rows[0].fingerprint;

async function emptyTables(session: ClientBase) {
  const names = (await session.query(USED_TABLES)).rows.map(({ name }) => name);
  // A replica fires no triggers, such as those that keep a log append-only.
  await session.query('SET session_replication_role = replica');
  if (names.length > 0) await session.query(`TRUNCATE ${names} CASCADE`);
  await session.query(RESTART_SEQUENCES);
}

async function makeTablesAgain(session: ClientBase) {
  await session.query('DROP SCHEMA public CASCADE; CREATE SCHEMA public');
  await migrate(session);
}

const spares: { database: Database; fingerprint: string }[] = [];

/**
 * An embedded database in memory that is as good as new. Booting one takes longer than most tests do,
 * so closing it only gives it back for the next test of this worker.
 */
export async function borrowDatabase(): Promise<Database> {
  const spare = spares.pop();
  const database = spare?.database ?? (await openDatabase({}));
  const fingerprint = await database.withSession(async (session) => {
    if (spare?.fingerprint === (await fingerprintOf(session))) await emptyTables(session);
    else if (spare) await makeTablesAgain(session);
    return fingerprintOf(session);
  });
  let isBorrowed = true;
  const close = async () => {
    if (isBorrowed) spares.push({ database, fingerprint });
    isBorrowed = false;
  };
  return { ...database, close };
}
