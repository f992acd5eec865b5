import { expect, test } from 'vitest';
import { borrowDatabase } from '../../support/spare-databases.js';
import { names, put, query } from './support/databases.js';

test.each([
  ['rows', 'INSERT INTO games (match, game) VALUES (1, 1)'],
  ['a table', 'CREATE TABLE left_behind ()'],
  ['a constraint', 'ALTER TABLE games ADD CHECK (game > 1)'],
  ['a column', 'ALTER TABLE games ADD extra int NOT NULL'],
])('a borrowed database is as new after a test has left %s in it', async (_, sql) => {
  const first = await borrowDatabase();
  await put(first, 'left');
  await query(first, sql);
  await first.close();

  const second = await borrowDatabase();
  expect(second.pool).toBe(first.pool);
  expect(await names(second)).toEqual([]);
  expect(await query(second, `SELECT to_regclass('left_behind') AS found`)).toEqual([{ found: null }]);
  expect(await second.prisma.game.create({ data: { match: 1, game: 1 } })).toMatchObject({ id: 1 });
  await second.close();
});

test('a database that is given back twice is still lent to one at a time', async () => {
  const database = await borrowDatabase();
  await Promise.all([database.close(), database.close()]);
  const both = [await borrowDatabase(), await borrowDatabase()];
  expect(both[0].pool).not.toBe(both[1].pool);
  await Promise.all(both.map(({ close }) => close()));
});
