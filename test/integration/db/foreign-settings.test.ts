// PostgreSQL as other people set it up.
import pg from 'pg';
import { expect, test } from 'vitest';
import { openDatabase } from '../../../src/server/db/database.js';
import { applyMigrations, readMigrations } from '../../../src/server/db/migrate.js';
import { pgbouncerBefore } from '../../support/daemons.js';
import { open, postgresUrl, refusal } from './support/databases.js';

async function connected(context, url) {
  const client = new pg.Client(url);
  await client.connect();
  context.onTestFinished(() => client.end());
  return client;
}

async function unusualDatabase(context) {
  const url = await postgresUrl(context);
  const client = await connected(context, url);
  for (const setting of [
    "TimeZone = 'Asia/Kathmandu'",
    "DateStyle = 'SQL, DMY'",
    'extra_float_digits = -5',
    'bytea_output = escape',
    'client_encoding = LATIN1',
    'search_path = elsewhere',
    'default_transaction_isolation = serializable',
    'synchronous_commit = off',
  ]) {
    await client.query(`ALTER DATABASE ${client.database} SET ${setting}`);
  }
  return url;
}

test.for(['directly', 'through PgBouncer'])(
  'whatever its defaults, values come back whole %s @postgres',
  async (way, context) => {
    const direct = await unusualDatabase(context);
    const url = way === 'directly' ? direct : (await pgbouncerBefore(context, direct)).url;
    const { prisma, pool, listen } = await open({ url });

    const key = { id: 'нарды🎲', publicKey: '', createdAt: new Date('2026-01-02T03:04:05.678Z') };
    await prisma.publicKey.create({ data: key });
    expect(await prisma.publicKey.findMany()).toEqual([key]);
    const { rows } = await pool.query(
      `SELECT extract(epoch FROM created_at)::float8 * 1000 AS ms, length(id), current_setting('synchronous_commit') AS flush,
       current_setting('transaction_isolation') AS isolation, current_setting('statement_timeout') AS timeout FROM public_keys`,
    );
    expect(rows).toEqual([
      { ms: +key.createdAt, length: 6, flush: 'on', isolation: 'read committed', timeout: '5s' },
    ]);

    const heard = [];
    await listen('news', (payload) => heard.push(payload), expect.unreachable);
    await pool.query({ name: 'prepared', text: `SELECT pg_notify('news', $1)`, values: ['a move'] });
    await expect.poll(() => heard).toEqual(['a move']);
  },
);

test.for(['WIN1251', 'SQL_ASCII'])('a database in %s is refused @postgres', async (encoding, context) => {
  const url = await postgresUrl(context);
  const client = await connected(context, url);
  await client.query(
    `CREATE DATABASE ${client.database}_8 ENCODING ${encoding} LOCALE 'C' TEMPLATE template0`,
  );
  expect(await refusal(openDatabase({ url: `${url}_8` }))).toContain(
    `is ${encoding}, and Fairgammon needs UTF-8`,
  );
});

test('a fault of TLS is named, and each remedy works @postgres', async (context) => {
  const plain = await postgresUrl(context);
  const { url, certificate } = await pgbouncerBefore(context, plain);
  for (const mode of ['require', 'prefer']) {
    expect(await refusal(openDatabase({ url: `${url}?sslmode=${mode}` }))).toMatch(
      /self-signed certificate.*sslrootcert=FILE.*sslmode=no-verify/,
    );
  }
  expect(await refusal(openDatabase({ url: `${plain}?sslmode=prefer` }))).toContain('sslmode=disable');
  expect(await refusal(openDatabase({ url: `${url}?sslrootcert=/no/such.pem` }))).toContain('/no/such.pem');
  for (const remedy of [`sslmode=require&sslrootcert=${certificate}`, 'sslmode=no-verify']) {
    expect(await (await open({ url: `${url}?${remedy}` })).prisma.match.count()).toBe(0);
  }
});

test('the tables are not upgraded under a running node @postgres', async (context) => {
  const url = await postgresUrl(context);
  const older = await connected(context, url);
  await applyMigrations(older, (await readMigrations()).slice(0, 1));
  await older.query(`INSERT INTO nodes VALUES ('older', $1)`, [Date.now()]);
  const beating = setInterval(() => older.query('UPDATE nodes SET beat_at = $1', [Date.now()]), 500);
  const message = await refusal(openDatabase({ url })).finally(() => clearInterval(beating));
  expect(message).toContain('Stop every node first');
  expect(await (await open({ url })).prisma.match.count()).toBe(0);
});
