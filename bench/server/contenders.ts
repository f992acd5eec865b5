import { fork } from 'node:child_process';
import { on, once } from 'node:events';
import { mkdtemp, rm } from 'node:fs/promises';
import { type AddressInfo, connect, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import pRetry from 'p-retry';
import { testDatabaseUrl } from '../../test/support/database.js';
import { fairgammon } from './drivers/fairgammon.js';
import { floor } from './drivers/floor.js';
import { boardgameIo, colyseus, relay } from './drivers/peers.js';
import type { Driver, Room } from './drivers/wire.js';
import type { Script } from './scripts.js';

const CLI = '../../dist/cli/main.js';

const CONTENDERS = {
  relay: { entry: 'peers/relay.js', driver: relay },
  colyseus: { entry: 'peers/colyseus.js', driver: colyseus },
  boardgameIo: { entry: 'peers/boardgame-io.js', driver: boardgameIo },
  boardgameIoOnPostgres: { entry: 'peers/boardgame-io.js', driver: boardgameIo, isOnPostgres: true },
  floor: { entry: 'peers/floor.js', driver: floor, isOnPostgres: true },
  postgres: { entry: CLI, driver: fairgammon, isOnPostgres: true },
  embedded: { entry: CLI, driver: fairgammon },
} satisfies Record<string, { entry: string; driver: Driver; isOnPostgres?: true }>;

export type ContenderName = keyof typeof CONTENDERS;
export const CONTENDER_NAMES = Object.keys(CONTENDERS) as ContenderName[];

/** Only the limits on one address, and the waits meant for people, differ from the defaults. */
const SETTINGS = {
  START_SECONDS: '0',
  OFFSET_SECONDS: '3600',
  SETUP_SECONDS: '3600',
  COMMANDS_PER_SECOND: '1000000',
  SOCKETS_PER_ADDRESS: '1000000',
  MATCHES_PER_MINUTE: '10000000',
  REQUESTS_PER_MINUTE: '10000000',
  ADDRESS_SHARE: '100',
};

export interface Reading {
  /** Of the server's process, all threads. PostgreSQL's own is not in it. */
  readonly cpuMicros: number;
  readonly rss: number;
  readonly heap: number;
}

export interface Server {
  readonly url: string;
  readonly databaseUrl: string | undefined;
  /** Its data directory. */
  readonly folder: string;
  open(script: Script): Promise<Room>;
  /** `memory` collects garbage first. */
  read(what: 'cpu' | 'memory'): Promise<Reading>;
}

async function freePort(): Promise<number> {
  const listener = createServer().listen(0, '127.0.0.1');
  await once(listener, 'listening');
  const { port } = listener.address() as AddressInfo;
  await once(listener.close(), 'close');
  return port;
}

async function untilListening(port: number): Promise<void> {
  const knock = async (): Promise<void> => {
    const socket = connect(port, '127.0.0.1');
    await once(socket, 'connect').finally(() => socket.destroy());
  };
  await pRetry(knock, { retries: 600, factor: 1, minTimeout: 100 });
}

/** Runs `work` against a fresh server in a process of its own. BENCH_PROFILE names a folder for its CPU profile. */
export async function withServer<Result>(
  name: ContenderName,
  work: (server: Server) => Promise<Result>,
  settings: Record<string, string> = {},
): Promise<Result> {
  const { entry, driver, isOnPostgres } = { isOnPostgres: false, ...CONTENDERS[name] };
  const here = (path: string): string => fileURLToPath(new URL(path, import.meta.url));
  const [port, folder] = [await freePort(), await mkdtemp(join(tmpdir(), 'fairgammon-bench-'))];
  const databaseUrl = isOnPostgres ? await testDatabaseUrl() : undefined;
  if (isOnPostgres && !databaseUrl) throw new Error('Set TEST_DATABASE_URL, or run through "npm run bench".');
  const profile = process.env.BENCH_PROFILE
    ? ['--cpu-prof', `--cpu-prof-dir=${process.env.BENCH_PROFILE}`]
    : [];
  const child = fork(here(entry), ['serve'], {
    cwd: folder,
    execArgv: ['--expose-gc', '--import', here('probe.js'), ...profile],
    env: {
      ...SETTINGS,
      ...settings,
      NODE_ENV: 'production',
      PORT: String(port),
      DATA_DIR: folder,
      DATABASE_URL: databaseUrl,
    },
    stdio: ['ignore', 'ignore', 'inherit', 'ipc'],
  });
  const exited = once(child, 'exit');
  const stop = (): boolean => child.kill();
  process.once('exit', stop);
  try {
    await untilListening(port);
    return await work({
      url: `http://127.0.0.1:${port}`,
      databaseUrl,
      folder,
      open: (script) => driver(port, script),
      async read(what) {
        const messages = on(child, 'message');
        child.send(what);
        // Colyseus sends messages of its own.
        for await (const [message] of messages) if (message.rss) return message;
      },
    });
  } finally {
    process.off('exit', stop);
    stop();
    await exited;
    await rm(folder, { recursive: true });
  }
}
