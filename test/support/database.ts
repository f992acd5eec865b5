import { randomUUID } from 'node:crypto';
import pg from 'pg';

/** For `context.skip(!url, NEEDS_POSTGRES)`. */
export const NEEDS_POSTGRES = 'needs PostgreSQL: run `npm run test:postgres`, or set TEST_DATABASE_URL';

/** Creates an empty database on the server at TEST_DATABASE_URL; undefined when that is not set. */
export async function testDatabaseUrl(): Promise<string | undefined> {
  const server = process.env.TEST_DATABASE_URL;
  if (!server) return undefined;
  const name = `fairgammon_test_${randomUUID().replaceAll('-', '')}`;
  const client = new pg.Client(server);
  await client.connect();
  await client.query(`CREATE DATABASE ${name}`).finally(() => client.end());
  const url = new URL(server);
  url.pathname = name;
  return url.href;
}
