import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { getPublicKeys } from '../../../src/entry/client.js';
import { makeKeyText, parseKeyText } from '../../../src/server/keys/key-file.js';
import { nextSigningKey } from '../../../src/server/keys/rotation.js';
import { reportOn } from '../../support/evidence.js';
import { playersInTest, restartable, serverInTest } from '../../support/installation.js';
import { startGame } from '../../support/players.js';
import { postgresUrl, refusal, scratchDirectory } from '../db/support/databases.js';

const rotatedUnder = (sealingKey) => makeKeyText(nextSigningKey(parseKeyText(sealingKey, 'the test')));

async function resign({ white, black }) {
  await white.resignMatch();
  await Promise.all([white.finished(), black.finished()]);
}

test('keys are made once, for their owner only, and without them a start changes nothing', async () => {
  const KEYS_DIR = join(scratchDirectory(), 'keys');
  const start = await restartable({ KEYS_DIR, SIGNING_KEY: '', SEALING_KEY: '' });
  const first = await start();
  await first.close();
  const modes = readdirSync(KEYS_DIR).map((name) => [name, statSync(join(KEYS_DIR, name)).mode & 0o777]);
  expect(Object.fromEntries(modes)).toEqual({ 'sealing.key': 0o600, 'signing.key': 0o600 });

  const { prisma } = first.context.database;
  const stored = () =>
    Promise.all(['setting', 'publicKey', 'node', 'outage'].map((table) => prisma[table].findMany()));
  const before = await stored();
  const [signing, sealing] = ['signing', 'sealing'].map((name) =>
    readFileSync(join(KEYS_DIR, `${name}.key`), 'utf8'),
  );
  // biome-ignore format: a table
  const cases = [
    [{}, {}, /sealing.key\) is missing.*keys abandon/],
    [{ signing }, {}, /sealing.key\) is missing.*keys abandon/],
    [{ sealing }, {}, /signing.key\) is missing.*keys rotate/],
    [{ signing, sealing: '' }, {}, /sealing.key does not hold a key.*Put it back.*keys abandon/],
    [{ signing: signing.slice(0, 40), sealing }, {}, /signing.key does not hold a key.*Put it back.*keys rotate/],
    [{ signing: sealing, sealing: signing }, {}, /sealing.key\) is not the one that this database uses/],
    [{ signing: makeKeyText(), sealing }, {}, /signing.key\) is not the one that this database uses.*keys rotate/],
    [{ signing, sealing }, { SEALING_KEY: makeKeyText() }, /\(SEALING_KEY\) is not the one that this database uses/],
    [{ signing, sealing }, { SIGNING_KEY: rotatedUnder(makeKeyText()) }, /\(SIGNING_KEY\) is not the one/],
    [{ signing, sealing }, { SIGNING_KEY: 'hunter2' }, /^SIGNING_KEY does not hold a key/],
  ];
  for (const [files, settings, message] of cases) {
    const folder = scratchDirectory();
    for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, `${name}.key`), text);
    expect(await refusal(start({ KEYS_DIR: folder, ...settings }))).toMatch(message);
    expect(readdirSync(folder)).toHaveLength(Object.keys(files).length);
    expect(await stored()).toEqual(before);
  }
  expect((await start()).context.signer.id).toBe(first.context.signer.id);
});

test('a match goes on under a new signing key, and both keys stay published', async () => {
  const SEALING_KEY = makeKeyText();
  const start = await restartable({ SEALING_KEY });
  const first = await start();
  const players = await playersInTest(first.url);
  await startGame(players);
  await first.close();

  const { url, context } = await start({ SIGNING_KEY: rotatedUnder(SEALING_KEY) });
  await resign(players);
  const ids = [context.signer.id, first.context.signer.id];
  expect((await getPublicKeys(url)).keys.map(({ id }) => id)).toEqual(ids);
  const { verdict, keys } = await reportOn(url, players);
  expect([verdict, keys.map(({ id }) => id).sort()]).toEqual(['proved', ids.toSorted()]);
});

test('a node with another sealing key cannot join a running one @postgres', async (context) => {
  const DATABASE_URL = await postgresUrl(context);
  await serverInTest({ DATABASE_URL });
  expect(await refusal(serverInTest({ DATABASE_URL }))).toContain('every node needs the same one');
});
