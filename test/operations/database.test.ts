import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { openDatabase } from '../../src/server/db/database.js';
import {
  KINDS,
  names,
  open,
  openNew,
  postgresUrl,
  put,
  query,
  refusal,
} from '../integration/db/support/databases.js';
import { relayTo } from '../integration/db/support/relay.js';

describe.for(KINDS)('%s', (kind) => {
  test('concurrent statements and transactions keep exactly what they acknowledged', async (context) => {
    const database = await openNew(kind, context);
    const { prisma } = database;
    expect(database.shared).toBe(kind === '@postgres');
    await put(database, 'taken');
    const inTransaction = (name: string, then: string) =>
      prisma.$transaction(async (transaction) => {
        await transaction.setting.create({ data: { name, value: '' } });
        await transaction.$executeRawUnsafe(then);
      });
    const writes = {
      statement: (name: string) => put(database, name),
      transaction: (name: string) => inTransaction(name, 'SELECT 1'),
      'failing statement': (name: string) =>
        prisma.$executeRaw`INSERT INTO settings VALUES (${name}, ''), ('taken', '')`,
      'failing parse': (name: string) => prisma.$executeRaw`INSERT INTO nowhere VALUES (${name})`,
      'failing transaction': (name: string) => inTransaction(name, 'SELECT 1 / 0'),
    };
    const plans = fc.array(fc.constantFrom(...Object.entries(writes)), { minLength: 4 });

    await fc.assert(
      fc.asyncProperty(plans, async (plan) => {
        await prisma.setting.deleteMany({ where: { name: { not: 'taken' } } });
        const results = await Promise.allSettled(plan.map(([, write], index) => write(String(index))));
        const good = plan.map(([label]) => !label.startsWith('failing'));
        expect(results.map(({ status }) => status === 'fulfilled')).toEqual(good);
        const kept = good.flatMap((isGood, index) => (isGood ? [String(index)] : []));
        expect(await names(database)).toEqual([...kept, 'taken'].sort());
      }),
      { numRuns: 15 },
    );
  });

  test('a COMMIT that fails is reported', async (context) => {
    const database = await openNew(kind, context);
    await query(database, 'CREATE TABLE late (n int UNIQUE DEFERRABLE INITIALLY DEFERRED)');
    let reachedCommit = false;
    const attempt = database.prisma.$transaction(async (transaction) => {
      await transaction.$executeRaw`INSERT INTO late VALUES (1), (1)`;
      reachedCommit = true;
    });
    await expect(attempt).rejects.toThrow(/unique/i);
    expect(reachedCommit).toBe(true);
    await expect(database.prisma.$executeRaw`INSERT INTO late VALUES (${1}), (1)`).rejects.toThrow(/23505/);
    expect(await query(database, 'SELECT * FROM late')).toEqual([]);
  });

  test('a session leaves nothing behind, and megabytes pass both ways', async (context) => {
    const database = await openNew(kind, context);
    await query(
      database,
      `SET search_path = nowhere; BEGIN; INSERT INTO public.settings VALUES ('open', '')`,
    );
    const value = 'нарды🎲'.repeat(400_000);
    await database.prisma.setting.create({ data: { name: 'large', value } });
    const stored = await database.prisma.setting.findMany();
    expect(stored.map((row) => [row.name, row.value === value])).toEqual([['large', true]]);
    await database.close();
    await expect(put(database, 'closed')).rejects.toThrow();
  });
});

describe('a wrong DATABASE_URL', () => {
  test.for([
    'hunter2',
    '',
    'mysql://ann:hunter2@127.0.0.1/db',
    'postgresql://ann:hunter2@127.0.0.1:port/db',
    'postgresql://ann:hunter2#x@127.0.0.1/db',
    'postgresql://ann:12/hunter2@127.0.0.1/db',
    'postgresql://ann:12?hunter2@127.0.0.1/db',
  ])('%j is refused without being quoted', async (url) => {
    const message = await refusal(openDatabase({ url }));
    expect(message).toMatch(/DATABASE_URL is not of the form/);
    expect(message).not.toContain('hunter2');
  });

  test.for([
    ['password', { password: 'hunter2' }, /Check the user and password/],
    ['schema', { search: 'schema=other' }, /Remove schema=/],
    ['database', { pathname: 'absent' }, /"absent" does not exist\. Create that database/],
  ] as const)('names a wrong %s @postgres', async ([, change, expected], context) => {
    const url = Object.assign(new URL(await postgresUrl(context)), change);
    const message = await refusal(openDatabase({ url: url.href }));
    expect(message).toMatch(expected);
    expect(message).not.toContain(url.password);
  });

  test.for(['down', 'silent'] as const)('names a server that is %s', async (state) => {
    const relay = await relayTo('postgresql://ann:hunter2@127.0.0.1/db');
    relay.set(state);
    const message = await refusal(openDatabase({ url: relay.url }));
    expect(message).toContain(`Cannot connect to PostgreSQL at ${new URL(relay.url).host}`);
    expect(message).not.toContain('hunter2');
  });
});

describe('an outage of PostgreSQL @postgres', () => {
  test.for(['down', 'silent'] as const)('%s: queries fail, then all resumes', async (state, context) => {
    const relay = await relayTo(await postgresUrl(context));
    const errors: Error[] = [];
    const database = await open({ url: relay.url, onError: (error) => errors.push(error) });
    const heard: string[] = [];
    await database.listen(
      'News',
      (payload) => heard.push(payload),
      () => heard.push('reconnected'),
    );
    const notify = (payload: string) => database.prisma.$executeRaw`SELECT pg_notify('News', ${payload})`;
    await Promise.all([notify('before'), put(database, 'before')]);
    await expect.poll(() => heard).toEqual(['before']);

    let others: PromiseSettledResult<unknown>[] = [];
    const interrupted = database.prisma.$transaction(async (transaction) => {
      await transaction.setting.create({ data: { name: 'interrupted', value: '' } });
      relay.set(state);
      others = await Promise.allSettled([
        transaction.setting.count(),
        put(database, 'x'),
        put(database, 'y'),
      ]);
    });
    await expect(interrupted).rejects.toThrow();
    expect(others.map(({ status }) => status)).toEqual(['rejected', 'rejected', 'rejected']);
    expect(errors).not.toEqual([]);

    relay.set('up');
    await expect.poll(() => heard).toEqual(['before', 'reconnected']);
    await Promise.all([notify('after'), put(database, 'after')]);
    await expect.poll(() => heard).toEqual(['before', 'reconnected', 'after']);
    expect(await query(database, 'SELECT name FROM settings ORDER BY name')).toEqual([
      { name: 'after' },
      { name: 'before' },
    ]);
  });

  test('connections that the server ends, as at a restart, are replaced', async (context) => {
    const database = await openNew('@postgres', context);
    let reconnects = 0;
    await database.listen('news', expect.unreachable, () => reconnects++);
    await put(database, 'before');
    await query(
      database,
      `SELECT pg_terminate_backend(pid) FROM pg_stat_activity
       WHERE datname = current_database() AND pid <> pg_backend_pid()`,
    );
    await expect.poll(() => reconnects).toBe(1);
    expect(await names(database)).toEqual(['before']);
  });
});
