import { setFlagsFromString } from 'node:v8';
import { PrismaPg } from '@prisma/adapter-pg';
import type { ClientBase } from 'pg';
import type { Backend, Listeners } from './backend.js';
import { backUpBeforeUpgrade } from './backup/backup.js';
import { openEmbedded } from './embedded/backend.js';
import { PrismaClient } from './generated/client.js';
import { migrate, needsUpgrade } from './migrate.js';
import { openPostgres } from './postgres.js';

export interface Database extends Backend {
  readonly prisma: PrismaClient;
}

export interface DatabaseOptions extends Partial<Listeners> {
  /** A PostgreSQL server. Without one the database is embedded. */
  url?: string | undefined;
  /** The embedded database lives in its `db` folder. Without one it lives in memory. */
  dataDir?: string | undefined;
  /** False for a copy of the embedded database that will be thrown away. */
  durable?: boolean;
  /** False leaves the tables as they are, of whatever version. */
  upgrades?: boolean;
  /** Looks at the tables of an earlier version, and throws to keep them as they are. */
  beforeUpgrade?(session: ClientBase): Promise<void>;
}

/**
 * PGlite and Prisma are large WebAssembly modules. By default V8 optimises much of them while they start, which takes
 * a second or two, and 80 MB that are never given back. With this it optimises only what stays hot.
 */
const OPTIMISE_LATE = '--wasm-tiering-budget=100000000';

/** Opens the database and brings its tables up to this version. */
export async function openDatabase(options: DatabaseOptions): Promise<Database> {
  const { url, dataDir, onError = () => {}, onWait = () => {}, upgrades = true, durable = true } = options;
  setFlagsFromString(OPTIMISE_LATE);
  const backend =
    url === undefined
      ? await openEmbedded(dataDir, durable, { onError, onWait })
      : openPostgres(url, onError);
  const upgrade = async (session: ClientBase): Promise<void> => {
    if (await needsUpgrade(session)) {
      await options.beforeUpgrade?.(session);
      if (url === undefined && dataDir !== undefined) await backUpBeforeUpgrade(session, dataDir, onWait);
    }
    await migrate(session);
  };
  try {
    await backend.withSession(upgrades ? upgrade : async () => {});
  } catch (error) {
    await backend.close();
    throw error;
  }

  const prisma = new PrismaClient({
    adapter: new PrismaPg(backend.pool),
    errorFormat: 'minimal',
    // Prisma's 2 s would refuse a transaction that only waits for a checkpoint or a restarted worker.
    transactionOptions: { maxWait: 5000 },
  });
  let closed: Promise<void> | undefined;
  const close = (): Promise<void> => {
    closed ??= prisma.$disconnect().finally(backend.close);
    return closed;
  };
  return { ...backend, prisma, close };
}
