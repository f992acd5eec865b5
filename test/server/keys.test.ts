import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { getArchive, getPublicKeys } from '../../src/client/index.js';
import { makeKeyText } from '../../src/server/keys/key-file.js';
import { postgresUrl, refusal, scratchDirectory } from '../store/support/databases.js';
import { filesOf, reportOn } from '../support/evidence.js';
import { clientInTest, playersInTest, restartable, serverInTest } from '../support/installation.js';
import { startGame, ticketsFor } from '../support/players.js';

async function resign({ white, black }) {
  await white.resignMatch();
  await Promise.all([white.finished(), black.finished()]);
}

test('keys are made once, for their owner only, and a missing or wrong one stops the start', async () => {
  const KEYS_DIR = join(scratchDirectory(), 'keys');
  const start = await restartable({ KEYS_DIR, SIGNING_KEY: '', SEALING_KEY: '' });
  const first = await start();
  await ticketsFor(first.url);
  await first.close();
  const modes = readdirSync(KEYS_DIR).map((name) => [name, statSync(join(KEYS_DIR, name)).mode & 0o777]);
  expect(Object.fromEntries(modes)).toEqual({ 'sealing.key': 0o600, 'signing.key': 0o600 });

  const elsewhere = scratchDirectory();
  for (const [settings, message] of [
    [{ KEYS_DIR: elsewhere }, /sealing.key\) is missing, and 1 unfinished.*keys abandon/],
    [{ SEALING_KEY: makeKeyText() }, /\(SEALING_KEY\) is not the one that this database uses/],
    [{ SIGNING_KEY: 'hunter2' }, /^SIGNING_KEY does not hold a key/],
  ]) {
    expect(await refusal(start(settings))).toMatch(message);
  }
  expect(readdirSync(elsewhere)).toEqual([]);
  for (const [name, remedy] of [
    ['signing', /signing.key does not hold a key.*Put it back.*keys rotate/],
    ['sealing', /sealing.key does not hold a key.*Put it back.*remove what is left/],
  ]) {
    const path = join(KEYS_DIR, `${name}.key`);
    const whole = readFileSync(path);
    writeFileSync(path, whole.subarray(0, 40));
    expect(await refusal(start())).toMatch(remedy);
    writeFileSync(path, whole);
  }
  expect((await start()).context.signer.id).toBe(first.context.signer.id);
});

test('a match goes on under a new signing key, and both keys stay published', async () => {
  const start = await restartable();
  const first = await start();
  const players = await playersInTest(first.url);
  await startGame(players);
  await first.close();
  expect(await refusal(start({ SIGNING_KEY: '', KEYS_DIR: scratchDirectory() }))).toMatch(
    /missing.*keys rotate/,
  );

  const { url, context } = await start({ SIGNING_KEY: makeKeyText() });
  await resign(players);
  const ids = [context.signer.id, first.context.signer.id];
  expect((await getPublicKeys(url)).keys.map(({ id }) => id)).toEqual(ids);
  const { verdict, keys } = await reportOn(url, players);
  expect([verdict, keys.map(({ id }) => id).sort()]).toEqual(['proved', ids.toSorted()]);
});

test('a finished match is read in full without its sealing key', async () => {
  const start = await restartable();
  const first = await start();
  const players = await playersInTest(first.url);
  const { id, white, black } = players;
  await startGame(players);
  await resign(players);
  const servedAt = async (server) =>
    (await filesOf(server, white, black)).filter(({ name }) => !name.startsWith('receipt'));
  const files = await servedAt(first.url);
  await first.close();

  const { url } = await start({ SEALING_KEY: makeKeyText() });
  expect(await servedAt(url)).toEqual(files);
  expect(await getArchive(url, id, 1)).toEqual(white.archive(1).bytes);
  expect((await clientInTest({ server: url, id })).view.state.password).toBe(white.view.state.password);
});

test('a node with another sealing key cannot join a running one', async (context) => {
  const DATABASE_URL = await postgresUrl(context);
  await serverInTest({ DATABASE_URL });
  expect(await refusal(serverInTest({ DATABASE_URL }))).toContain('another node is using it');
});
