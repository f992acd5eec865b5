// The embedded database is PGlite: PostgreSQL compiled to WebAssembly. It is put behind an ordinary pg pool,
// so that Prisma, prepared statements, migrations and backups are the same code as on a PostgreSQL server.
import pg, { type Pool } from 'pg';
import type { Backend, Listeners } from '../backend.js';
import { prepareSession } from '../session-settings.js';
import { clusterIn } from './cluster-folder.js';
import { isBeingCopied } from './copy.js';
import { EngineSocket } from './socket.js';
import { Supervisor } from './supervisor.js';

/** PGlite has no background processes: without these, its WAL and dead rows would grow for ever. */
const CHECKPOINT_MS = 60_000;
const VACUUM_MS = 15 * 60_000;

/** Table by table, so that a move waits for one of them at most. */
export async function vacuum(pool: Pool): Promise<void> {
  const { rows } = await pool.query(`SELECT oid::regclass::text AS name FROM pg_class WHERE relkind = 'r'`);
  for (const { name } of rows) if (!pool.ending) await pool.query(`VACUUM ANALYZE ${name}`);
}

/** Its files are in `dataDir/db`, or else in memory. */
export async function openEmbedded(
  dataDir: string | undefined,
  durable: boolean,
  listeners: Listeners,
): Promise<Backend> {
  const directory = dataDir === undefined ? undefined : clusterIn(dataDir);
  const supervisor = new Supervisor({ directory, durable }, listeners);
  try {
    await supervisor.engine();
  } catch (error) {
    await supervisor.close();
    throw error;
  }
  const pool = createPool(supervisor);
  const checkpoint = async (): Promise<void> => {
    if (dataDir === undefined || !(await isBeingCopied(dataDir))) await pool.query('CHECKPOINT');
  };
  const every = (ms: number, chore: () => Promise<unknown>): NodeJS.Timeout =>
    setInterval(() => chore().catch(listeners.onError), ms).unref();
  const timers = [every(CHECKPOINT_MS, checkpoint), every(VACUUM_MS, () => vacuum(pool))];

  return {
    pool,
    shared: false,
    async listen() {},
    async withSession(work) {
      const session = await pool.connect();
      try {
        return await work(session);
      } finally {
        // A new connection discards whatever settings and transaction the work has left.
        session.release(true);
      }
    },
    async close() {
      for (const timer of timers) clearInterval(timer);
      await pool.end();
      await supervisor.close();
    },
  };
}

function createPool(supervisor: Supervisor): Pool {
  const pool = new pg.Pool({
    stream: () => new EngineSocket(() => supervisor.engine()),
    // PGlite is a single session, so the pool's queue is what keeps transactions apart.
    max: 1,
    idleTimeoutMillis: 0,
    // Spelled out, or pg would take them from PGUSER, PGDATABASE and PGSSLMODE.
    user: 'postgres',
    database: 'postgres',
    ssl: false,
    // A connection breaks only when the engine stops, which the supervisor reports.
    onConnect: (client) => prepareSession(client.on('error', () => {})),
  });
  pool.on('error', () => {});
  return pool;
}
