import { afterAll, onTestFinished } from 'vitest';
import { type ClientOptions, MatchClient, memoryStore } from '../../src/sdk/index.js';
import { type Database, openDatabase } from '../../src/server/db/database.js';
import { makeKeyText } from '../../src/server/keys/key-file.js';
import type { ServerOptions } from '../../src/server/server.js';
import { ManualClock } from './clock.js';
import { seatPlayers } from './players.js';
import { ServerProcess, type Settings, steadyPort } from './processes.js';
import { startTestServer } from './server.js';

// Whatever these start is stopped when the test ends.

export async function serverInTest(settings: Settings = {}, options: ServerOptions = {}) {
  const server = await startTestServer(settings, options);
  onTestFinished(() => server.close());
  return server;
}

export async function processInTest(cwd: string, settings: Settings = {}): Promise<ServerProcess> {
  const server = await ServerProcess.start(cwd, settings);
  onTestFinished(async () => void (await server.kill()));
  return server;
}

export async function playersInTest(...args: Parameters<typeof seatPlayers>) {
  const players = await seatPlayers(...args);
  onTestFinished(players.close);
  return players;
}

export async function clientInTest(options: ClientOptions): Promise<MatchClient> {
  const client = await MatchClient.connect({ store: memoryStore(), ...options });
  onTestFinished(() => client.close());
  return client;
}

/** A database that outlives the servers it is lent to. */
export function lend(database: Database): Database {
  return { ...database, close: async () => {} };
}

export function newKeys(): Settings {
  return { SIGNING_KEY: makeKeyText(), SEALING_KEY: makeKeyText() };
}

/** Gives a function that starts one server after another on the same data, keys and address. */
export async function restartable(settings: Settings = {}, options: ServerOptions = {}) {
  const database = await openDatabase({});
  onTestFinished(() => database.close());
  const kept = { ...newKeys(), PORT: `${await steadyPort()}`, ...settings };
  return (changed: Settings = {}) =>
    serverInTest({ ...kept, ...changed }, { ...options, database: lend(database) });
}

/**
 * One database for the tests of a file, since opening it takes longer than most tests do. Gives a function that
 * empties it of matches, and starts a server on it whose clock stands still.
 */
export async function sharedDatabase() {
  const database = await openDatabase({});
  afterAll(() => database.close());
  const keys = newKeys();
  return async (settings: Settings = {}, options: ServerOptions = {}) => {
    await database.pool.query(
      'TRUNCATE nodes, outages, matches, entries, games, jobs, endings, cursors, pairings, pairing_results, log_leaves, log_tiles',
    );
    const clock = new ManualClock();
    const boot = () =>
      serverInTest({ ...keys, ...settings }, { clock, ...options, database: lend(database) });
    const server = await boot();
    return { ...server, clock, restart: () => server.close().then(boot) };
  };
}
