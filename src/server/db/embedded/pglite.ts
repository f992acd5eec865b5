import fs from 'node:fs';
import { open, readdir, readFile, rename, rm } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { createGunzip } from 'node:zlib';
import { PGlite, type PGliteOptions } from '@electric-sql/pglite';
import { syncDirectory } from '../../../platform/sync-directory.js';
import { EMPTY_CLUSTER } from './empty-cluster.js';
import type { WorkerOptions } from './messages.js';

const START = [
  ...PGlite.defaultStartParams,
  // All of these buffers are resident from the start. The system's cache holds the rest, and gives it back when asked.
  ...['-c', 'shared_buffers=16MB'],
];

const DURABLE_START = [
  // -F turns fsync off.
  ...START.filter((parameter) => parameter !== '-F'),
  // The default method, fdatasync, is a no-op in Emscripten that cannot be replaced.
  ...['-c', 'fsync=on', '-c', 'wal_sync_method=fsync'],
  // ANALYZE holds up every query, so it gets a small sample.
  ...['-c', 'default_statistics_target=10'],
];

interface NodeStream {
  readonly node: unknown;
  /** The host's file descriptor. */
  readonly nfd?: number;
}

/** The internals of Emscripten's file system that we rely on; a test counts the fsyncs. */
interface NodeFileSystem {
  readonly stream_ops: { fsync?: (stream: NodeStream) => number };
  realPath(node: unknown): string;
  /** Turns Node's errors into an errno. */
  tryFSOperation(operation: () => void): void;
}

/** Opens the cluster in `directory`, creating it if need be, or else a new one in memory. */
export async function openPglite(
  { directory, durable, code }: WorkerOptions,
  onLog: (line: string) => void,
): Promise<PGlite> {
  const options: PGliteOptions = {
    pgliteWasmModule: code,
    onStderr: (line) => {
      onLog(line);
      return false;
    },
  };
  if (directory === undefined)
    return PGlite.create({ ...options, startParams: START, loadDataDir: await emptyCluster() });
  if (!fs.existsSync(directory) || fs.readdirSync(directory).length === 0) {
    await createCluster(directory);
  } else if (!fs.existsSync(join(directory, 'PG_VERSION'))) {
    // PGlite would write a new cluster over whatever is there.
    throw new Error('the folder holds files, but no PG_VERSION');
  }
  // We hold the real lock. This one, left empty by a crash or a full disk, would refuse every start.
  await rm(join(directory, 'postmaster.pid'), { force: true });
  return PGlite.create({
    ...options,
    dataDir: directory,
    startParams: durable ? DURABLE_START : START,
    // An extension is the one hook that runs before recovery, which needs fsync too.
    extensions: {
      fsync: {
        name: 'fsync',
        setup: async (_pglite, emscripten) => ({
          emscriptenOpts: { ...emscripten, preRun: [...emscripten.preRun, supplyFsync] },
        }),
      },
    },
  });
}

async function emptyCluster(): Promise<Blob> {
  return new Blob([await readFile(EMPTY_CLUSTER)], { type: 'application/gzip' });
}

/** Builds the cluster beside its place and renames it, so that a crash leaves all of it or none. */
async function createCluster(directory: string): Promise<void> {
  const draft = `${directory}.new`;
  await rm(draft, { recursive: true, force: true });
  fs.mkdirSync(draft, { mode: 0o700 });
  const { unpackTar } = await import('modern-tar/fs');
  await pipeline(fs.createReadStream(EMPTY_CLUSTER), createGunzip(), unpackTar(draft, { strict: true }));
  await syncTree(draft);
  await rename(draft, directory);
  syncDirectory(dirname(directory));
}

async function syncTree(directory: string): Promise<void> {
  const entries = await readdir(directory, { withFileTypes: true });
  for (const entry of entries) {
    const path = join(directory, entry.name);
    if (entry.isDirectory()) {
      await syncTree(path);
    } else {
      const file = await open(path, 'r+');
      await file.sync().finally(() => file.close());
    }
  }
  syncDirectory(directory);
}

/** Emscripten answers every fsync with success and does nothing, so a power cut would lose acknowledged moves. */
function supplyFsync({ NODEFS }: { NODEFS: NodeFileSystem }): void {
  NODEFS.stream_ops.fsync = ({ nfd, node }) => {
    NODEFS.tryFSOperation(() => {
      const path = NODEFS.realPath(node);
      if (nfd === undefined || fs.fstatSync(nfd).isDirectory()) syncDirectory(path);
      // As PostgreSQL itself does. To save the file's time too, each move would wait for all that the file system has pending.
      else if (basename(dirname(path)) === 'pg_wal') fs.fdatasyncSync(nfd);
      else fs.fsyncSync(nfd);
    });
    return 0;
  };
}
