import { expect, test, vi } from 'vitest';
import { createMatch } from '../../../src/entry/client.js';
import { nextDeadline } from '../../../src/game/match/index.js';
import { isConnected } from '../../../src/sdk/view.js';
import { ManualClock } from '../../support/clock.js';
import { reportOn } from '../../support/evidence.js';
import { clientInTest, playersInTest, serverInTest } from '../../support/installation.js';
import { rawSocket, startGame, ticketsFor } from '../../support/players.js';
import { postgresUrl } from '../db/support/databases.js';
import { relayTo } from '../db/support/relay.js';

const RETRYABLE = { code: 'unavailable', retryable: true };
const linesOf = ({ notes }) => notes.filter(({ type }) => type === 'chat').map(({ text }) => text);

/** Has the database answer writes to these tables as it does when it cannot make a file longer. */
async function diskFullFor(...tables) {
  const clock = new ManualClock();
  const server = await serverInTest({}, { clock });
  const { pool } = server.context.database;
  await pool.query(`CREATE FUNCTION no_room() RETURNS trigger LANGUAGE plpgsql AS
    $$ BEGIN RAISE 'No space left on device' USING ERRCODE = 'disk_full'; END $$`);
  const forEach = (sql) => pool.query(tables.map(sql).join(';'));
  return {
    server,
    clock,
    begin: () =>
      forEach((table) => `CREATE TRIGGER no_room BEFORE INSERT ON ${table} EXECUTE FUNCTION no_room()`),
    end: () => forEach((table) => `DROP TRIGGER no_room ON ${table}`),
  };
}

async function postgresDown(context) {
  const relay = await relayTo(await postgresUrl(context));
  const clock = new ManualClock();
  const server = await serverInTest({ DATABASE_URL: relay.url }, { clock });
  return { server, clock, begin: () => relay.set('down'), end: () => relay.set('up') };
}

const readiness = async (url) => (await fetch(`${url}/readyz`)).status;

async function seated(url, { id, token }) {
  const raw = await rawSocket(url, id);
  await raw.ask({ type: 'hello', token });
  return raw;
}

test.for([
  ['@postgres is down', postgresDown],
  ['the disk is full', () => diskFullFor('entries', 'nodes', 'outages')],
  ['the disk has room for heartbeats only', () => diskFullFor('entries')],
])('while %s, commands can be retried and no clock runs; then play resumes', async ([, setUp], context) => {
  const { server, clock, begin, end } = await setUp(context);
  const { url } = server;
  const players = await playersInTest(url, { dice: 'live' });
  const { mover, waiter } = await startGame(players);
  const raw = await seated(url, (await ticketsFor(url)).white);
  const deadline = nextDeadline(mover.view.state);

  await begin();
  const said = mover.chat('hello?');
  expect((await raw.ask({ id: 'a', type: 'chat', text: 'again' })).error).toMatchObject(RETRYABLE);
  await expect(createMatch(url, { name: 'Ann', variant: 'backgammon', length: 1 })).rejects.toMatchObject(
    RETRYABLE,
  );
  expect((await fetch(`${url}/healthz`)).status).toBe(200);
  await clock.advance(1000);
  await end();
  await clock.advance(1000);

  await said;
  expect(await raw.ask({ id: 'a', type: 'chat', text: 'again' })).toMatchObject({ ack: 'a' });
  await expect.poll(() => nextDeadline(waiter.view.state) - deadline).toBeGreaterThanOrEqual(900);
  await mover.resignMatch();
  await Promise.all([mover.finished(), waiter.finished()]);
  expect(linesOf(waiter.view)).toEqual(['hello?']);
  expect((await reportOn(url, players)).verdict).toBe('proved');
});

test('/readyz follows the database, and a player who left meanwhile is then shown as gone', async () => {
  const { server, clock, begin, end } = await diskFullFor('entries', 'nodes', 'outages');
  const players = await playersInTest(server.url, { dice: 'live' });
  await startGame(players);
  expect(await readiness(server.url)).toBe(200);
  await begin();
  players.black.close();
  await expect.poll(() => server.context.metrics.registry.metrics()).toContain('fairgammon_sockets 1');
  await clock.advance(3000);
  expect(await readiness(server.url)).toBe(503);
  await end();
  await clock.advance(1000);
  expect(await readiness(server.url)).toBe(200);
  await expect.poll(() => isConnected(players.white.view, 'black')).toBe(false);
});

test('a commit whose answer is lost is settled by reading it back', async () => {
  const { url, context } = await serverInTest();
  const { id, white } = await ticketsFor(url, { privateChat: false });
  const raw = await seated(url, white);
  const spectator = await clientInTest({ server: url, id });
  const commit = context.commits.commit.bind(context.commits);
  const commits = vi.spyOn(context.commits, 'commit');
  const lost = new Error('Connection terminated unexpectedly');
  const storeAndFail = (change) => commit(change).then(() => Promise.reject(lost));
  const say = (text) => raw.ask({ id: text, type: 'chat', text });

  commits.mockImplementationOnce(storeAndFail);
  expect(await say('stored')).toMatchObject({ ack: 'stored' });

  let landLate;
  commits.mockImplementationOnce((change) => {
    landLate = () => commit(change);
    return Promise.reject(lost);
  });
  expect((await say('late')).error).toMatchObject(RETRYABLE);
  await landLate();
  expect(await say('late')).toMatchObject({ ack: 'late' });

  // With no read-back and no second try, the end of the outage settles it.
  commits.mockImplementationOnce((change) => {
    vi.spyOn(context.store, 'entriesAfter').mockRejectedValueOnce(lost);
    return storeAndFail(change);
  });
  expect((await say('unread')).error).toMatchObject(RETRYABLE);
  await expect.poll(() => linesOf(spectator.view)).toEqual(['stored', 'late', 'unread']);
});
