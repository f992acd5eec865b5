// What one player, or a crowd, cannot do to another.
import { expect, test, vi } from 'vitest';
import { createMatch, getArchive, getMatchFile } from '../../../src/entry/client.js';
import { LIMITS, rematchOffersIn } from '../../../src/game/protocol/index.js';
import { rematchOf } from '../../../src/sdk/view.js';
import { clientInTest, playersInTest, serverWithClock as start } from '../../support/installation.js';
import { rawSocket, startGame } from '../../support/players.js';

const notesOf = ({ view }, type) => view.notes.filter((note) => note.type === type);

async function atOffsets(url, settings) {
  const players = await playersInTest(url, settings);
  await Promise.all(
    [players.white, players.black].map((client) => client.until(({ state }) => state.dice.archive)),
  );
  return players;
}

test('offsets and Ready cannot fill a match with events, on any number of sockets', async () => {
  const { url } = await start();
  const { tickets, white, black } = await atOffsets(url);
  for (let pick = 0; pick < LIMITS.offsetPicksInGame; pick++) await white.pickOffset(1 + (pick % 6));
  const again = await clientInTest({ server: url, ...tickets.white, key: white.secretKey });
  await expect(again.pickOffset(3)).rejects.toMatchObject({ code: 'limit-reached' });
  await again.ready();
  const { seq } = again.view.state;
  await again.ready();
  expect(again.view.state.seq).toBe(seq);

  // A first pick is stored even if it changes nothing, and a Ready after a change: programs wait for both.
  await black.pickOffset(1);
  await black.pickOffset(2);
  await again.until(({ state }) => state.seq === seq + 2);
  await again.ready();
  expect(again.view.events.slice(seq).map(({ type }) => type)).toEqual([
    'offset-picked',
    'offset-picked',
    'ready',
  ]);
});

test('a download is noted once', async () => {
  const { url } = await start();
  const { id, tickets, white } = await atOffsets(url);
  for (let count = 0; count < 5; count++) await getArchive(url, id, 1, tickets.white.token);
  await white.chat('done');
  expect(notesOf(white, 'archive-downloaded').filter(({ seat }) => seat === 'white')).toHaveLength(1);
});

test("a move does not wait for a spectator's history", async () => {
  const { url, context } = await start();
  const players = await playersInTest(url, { dice: 'live' });
  await startGame(players);
  let release;
  const held = new Promise((resolve) => (release = resolve));
  const run = context.fairQueue.run.bind(context.fairQueue);
  const slow = vi
    .spyOn(context.fairQueue, 'run')
    .mockImplementation((...args) => held.then(() => run(...args)));
  const spectator = clientInTest({ server: url, id: players.id });
  await expect.poll(() => slow.mock.calls.length).toBeGreaterThan(0);
  await players.white.resignMatch();
  release();
  expect((await (await spectator).finished()).events).toEqual(players.white.view.events);
});

test("a finished match's history is read once, however often its files are fetched", async () => {
  const { url, context } = await start();
  const players = await playersInTest(url, { dice: 'live' });
  await startGame(players);
  await players.white.resignMatch();
  const fetchAll = () =>
    Promise.all(['log', 'record', 'mat', 'password'].map((file) => getMatchFile(url, players.id, file)));
  const first = await fetchAll();
  const work = [vi.spyOn(context.fairQueue, 'run'), vi.spyOn(context.store, 'entriesAfter')];
  expect(await fetchAll()).toEqual(first);
  for (const spy of work) expect(spy).not.toHaveBeenCalled();
});

test.each(['\u200b', '\u3164', '\u00ad', '\u2800', ' \u200d\ufe0f '])(
  'the name %j is refused as blank',
  async (name) => {
    const { url } = await start();
    const create = (either) => createMatch(url, { name: either, variant: 'backgammon', length: 1 });
    await expect(create(name)).rejects.toMatchObject({ code: 'malformed' });
    await expect(create('👩\u200d🚀')).resolves.toHaveProperty('id');
  },
);

test('an abort closes the chat', async () => {
  const { url, context } = await start();
  const { id, white } = await playersInTest(url);
  await (await context.rooms.get(id)).abort('a test');
  await expect(white.chat('hello')).rejects.toMatchObject({ code: 'match-over' });
});

test('a private chat reaches no spectator, early or late, nor in the rematch', async () => {
  const { url } = await start();
  const { id, tickets, white, black } = await playersInTest(url, { privateChat: true });
  const early = await clientInTest({ server: url, id });
  await white.chat('between us');
  await white.resignMatch();
  await Promise.all([white.offerRematch(), black.offerRematch()]);
  const next = { server: url, id: rematchOf(await white.until(rematchOf)) };
  await (await clientInTest({ ...next, token: tickets.white.token })).chat('still between us');
  await early.until(rematchOf);
  for (const spectator of [early, await clientInTest({ server: url, id }), await clientInTest(next)])
    expect(notesOf(spectator, 'chat')).toEqual([]);
  expect(notesOf(black, 'chat')).toHaveLength(1);
});

test('an offer of a rematch leaves with its player', async () => {
  const { url } = await start();
  const { white, black } = await playersInTest(url);
  await white.resignMatch();
  await white.offerRematch();
  await black.until(({ notes }) => rematchOffersIn(notes).includes('white'));
  white.close();
  await black.until(({ notes }) => rematchOffersIn(notes).length === 0);
  await black.offerRematch();
  expect(rematchOf(black.view)).toBeUndefined();
});

test.each([
  [
    'its answer is lost',
    (store) => store().then(() => Promise.reject(new Error('Connection terminated unexpectedly'))),
  ],
  ['another node writes first', async (store, writeNote) => writeNote().then(store)],
])('one rematch is made when %s', async (_name, interfere) => {
  const { url, context } = await start();
  const { prisma } = context.database;
  const { tickets, white, black } = await playersInTest(url);
  await white.resignMatch();
  await white.offerRematch();
  const match = tickets.white.number;
  const body = JSON.stringify({ type: 'chat', at: 1, seat: 'white', text: 'elsewhere' });
  const writeNote = async () =>
    prisma.entry.create({
      data: { match, position: (await prisma.entry.count({ where: { match } })) + 1, body },
    });
  const commit = context.commits.commit.bind(context.commits);
  vi.spyOn(context.commits, 'commit').mockImplementationOnce((...args) =>
    interfere(() => commit(...args), writeNote),
  );
  await black.offerRematch();
  expect([await prisma.match.count(), notesOf(black, 'rematch-created').length]).toEqual([2, 1]);
});

test("a row that the database refuses fails its own command, and no other match's or clock", async () => {
  const { url, context } = await start();
  const { pool } = context.database;
  const [first, second] = [await playersInTest(url), await playersInTest(url)];
  const raw = await rawSocket(url, first.id);
  await raw.ask({ type: 'hello', token: first.tickets.white.token });
  await pool.query(`ALTER TABLE entries ADD CONSTRAINT picky CHECK (body NOT LIKE '%unstorable%')`);
  const [answer] = await Promise.all([
    raw.ask({ id: 'a', type: 'chat', text: 'unstorable' }),
    second.white.chat('fine'),
  ]);
  await pool.query('ALTER TABLE entries DROP CONSTRAINT picky');
  expect(answer.error.retryable).toBe(false);
  expect([(await fetch(`${url}/readyz`)).status, await context.database.prisma.outage.count()]).toEqual([
    200, 0,
  ]);
});
