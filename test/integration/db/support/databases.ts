import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished, type TestContext } from 'vitest';
import { OperatorError } from '../../../../src/platform/operator-error.js';
import { type Database, type DatabaseOptions, openDatabase } from '../../../../src/server/db/database.js';
import { NEEDS_POSTGRES, testDatabaseUrl } from '../../../support/database.js';

export const KINDS = ['embedded', '@postgres'] as const;
export type Kind = (typeof KINDS)[number];

export function scratchDirectory(): string {
  const directory = mkdtempSync(join(tmpdir(), 'fairgammon-store-'));
  onTestFinished(() => rmSync(directory, { recursive: true, force: true }));
  return directory;
}

export async function postgresUrl(context: TestContext): Promise<string> {
  if (!context.task.fullTestName.includes('@postgres'))
    throw new Error('Put @postgres in the name of this test, so that `npm run test:postgres` runs it.');
  return (await testDatabaseUrl()) ?? context.skip(NEEDS_POSTGRES);
}

/** Opens a database, and closes it when the test ends. */
export async function open(options: DatabaseOptions): Promise<Database> {
  const database = await openDatabase(options);
  onTestFinished(() => database.close());
  return database;
}

export async function openNew(kind: Kind, context: TestContext): Promise<Database> {
  return open(kind === 'embedded' ? {} : { url: await postgresUrl(context) });
}

export function put(database: Database, name: string): Promise<number> {
  return database.prisma.$executeRaw`INSERT INTO settings (name, value) VALUES (${name}, '')`;
}

export async function names(database: Database): Promise<string[]> {
  return (await database.prisma.setting.findMany()).map(({ name }) => name).sort();
}

export function query(database: Database, sql: string): Promise<unknown[]> {
  return database.withSession(async (session) => (await session.query(sql)).rows);
}

/** The message of the OperatorError with which `attempt` must fail. */
export async function refusal(attempt: Promise<unknown>): Promise<string> {
  try {
    await attempt;
  } catch (error) {
    if (error instanceof OperatorError) return error.message;
    throw error;
  }
  throw new Error('It was not refused');
}
