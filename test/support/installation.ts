import { onTestFinished } from 'vitest';
import { type ClientOptions, MatchClient, memoryStore } from '../../src/entry/client.js';
import type { Database } from '../../src/server/db/database.js';
import { makeKeyText } from '../../src/server/keys/key-file.js';
import type { ServerOptions } from '../../src/server/server.js';
import { ManualClock } from './clock.js';
import { seatPlayers } from './players.js';
import { ServerProcess, type Settings, steadyPort } from './processes.js';
import { startTestServer } from './server.js';
import { borrowDatabase } from './spare-databases.js';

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

/** An empty database for one test, whose servers may come and go. */
export async function databaseInTest(): Promise<Database> {
  const database = await borrowDatabase();
  onTestFinished(() => database.close());
  return lend(database);
}

/** Gives a function that starts one server after another on the same data, keys and address. */
export async function restartable(settings: Settings = {}, options: ServerOptions = {}) {
  const database = await databaseInTest();
  const kept = { ...newKeys(), PORT: `${await steadyPort()}`, ...settings };
  return (changed: Settings = {}) => serverInTest({ ...kept, ...changed }, { ...options, database });
}

/** A server whose clock stands still, and which can be restarted on the same data and keys. */
export async function serverWithClock(settings: Settings = {}, options: ServerOptions = {}) {
  const [database, keys, clock] = [await databaseInTest(), newKeys(), new ManualClock()];
  const boot = () => serverInTest({ ...keys, ...settings }, { clock, ...options, database });
  const server = await boot();
  return { ...server, clock, restart: () => server.close().then(boot) };
}
