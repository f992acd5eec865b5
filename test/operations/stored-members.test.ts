// What the migrations make of the rows that earlier releases left.
import { PGlite } from '@electric-sql/pglite';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { readMigrations } from '../../src/server/db/migrate.js';

const [ANN, BOB, DELETED, DELETED_ORGANISER] = [1, 2, 3, 4];
const NOW = new Date();
const database = new PGlite();

const rows = async (sql) => (await database.query(sql, [], { rowMode: 'array' })).rows;

function insert(table, row) {
  const places = Object.keys(row).map((_, index) => `$${index + 1}`);
  return database.query(`INSERT INTO ${table} (${Object.keys(row)}) VALUES (${places})`, Object.values(row));
}

beforeAll(async () => {
  const migrations = await readMigrations();
  const firstNew = migrations.findIndex(({ name }) => name.endsWith('_tournaments')) + 1;
  for (const { sql } of migrations.slice(0, firstNew)) await database.exec(sql);

  const sealed = Uint8Array.of(1);
  for (const number of [ANN, BOB]) {
    const id = String(number);
    await insert('members', {
      id,
      number,
      name: id,
      name_key: id,
      email: id,
      created_at: NOW,
      updated_at: NOW,
    });
  }
  const terms = {
    created_at: NOW,
    variant: 'backgammon',
    dice: 'live',
    length: 1,
    cube: true,
    clock: 'standard',
    private_chat: false,
  };
  const players = { white_name: 'W', black_name: 'B', white_bot: false, black_bot: false };
  await insert('matches', {
    ...{
      number: 1,
      id: 'm',
      listed: false,
      invite_hash: '',
      sealed_password: sealed,
      state: 'playing',
      ...terms,
      ...players,
    },
    ...{ white_token_hash: 'adopted', black_token_hash: 'orphaned', black_member: DELETED },
  });
  await insert('pairings', {
    ...{
      id: 'p',
      owner: 'matchmaking',
      request_hash: '',
      opens_at: NOW,
      check_in_by: NOW,
      state: 'waiting',
      ...terms,
      ...players,
    },
    ...{ white_token_hash: 'paired', white_member: BOB, black_token_hash: 'guest', sealed_tokens: sealed },
  });
  await insert('tournaments', {
    id: 't',
    created_at: NOW,
    name: 'T',
    organiser: DELETED_ORGANISER,
    listed: true,
    stage: 'entries',
    sealed_secret: sealed,
  });
  await insert('kept_seats', { token_hash: 'adopted', member: ANN, sealed });
  for (const member of [ANN, BOB]) await insert('adoptions', { member, match: 1, seat: 'white' });

  for (const { sql } of migrations.slice(firstNew)) await database.exec(sql);
});
afterAll(() => database.close());

test('every stored chat is private', async () => {
  expect(await rows('SELECT private_chat FROM matches UNION ALL SELECT private_chat FROM pairings')).toEqual([
    [true],
    [true],
    // The pairing that the match is given.
    [true],
  ]);
});

test('a seat that was adopted twice stays with the first member', async () => {
  expect(await rows('SELECT member FROM adoptions')).toEqual([[ANN]]);
});

test("every token of a member's seat can be taken back, and that of a deleted member is void", async () => {
  expect(await rows('SELECT seat_hash, member FROM kept_seats ORDER BY 1')).toEqual([
    ['adopted', ANN],
    ['orphaned', null],
    ['paired', BOB],
  ]);
});

test('what deleted accounts left behind is due to be cleared', async () => {
  expect(await rows("SELECT subject::int FROM jobs WHERE kind = 'deletion' ORDER BY 1")).toEqual([
    [DELETED],
    [DELETED_ORGANISER],
  ]);
});
