import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { HostClient } from '../../src/capabilities/pairings/client.js';
import { getMatch, getMatchFile } from '../../src/client/index.js';
import { makeKeyText, parseKeyText } from '../../src/server/keys/key-file.js';
import { Signer } from '../../src/server/keys/signer.js';
import { openDatabase } from '../../src/store/database/database.js';
import { KEYS, REQUEST, SERVICE_KEYS } from '../pairings/support.js';
import { open, postgresUrl, scratchDirectory } from '../store/support/databases.js';
import { reportOn } from '../support/evidence.js';
import { newKeys, playersInTest, serverInTest } from '../support/installation.js';
import { playOut, startGame, ticketsFor } from '../support/players.js';
import { runCli, steadyPort } from '../support/processes.js';

const signerOf = (text) => new Signer(parseKeyText(text, 'the test'));

test('rotate replaces the signing key, and show prints only what is public', async () => {
  const folder = scratchDirectory();
  const stored = () => readFileSync(join(folder, 'data', 'keys', 'signing.key'), 'utf8').trim();
  await runCli(folder, ['keys', 'rotate']);
  const old = stored();
  expect((await runCli(folder, ['keys', 'rotate'])).stdout).toContain(signerOf(stored()).id);
  expect(stored()).not.toBe(old);

  const SEALING_KEY = makeKeyText();
  const { stdout } = await runCli(folder, ['keys', 'show'], { SEALING_KEY });
  expect(stdout).toContain(signerOf(stored()).publicKey);
  for (const secret of [stored(), SEALING_KEY]) expect(stdout).not.toContain(secret.slice(3));

  const before = stored();
  expect((await runCli(folder, ['keys', 'rotate'], { SIGNING_KEY: old })).stdout).toMatch(
    /^SIGNING_KEY=v1:\w{64}$/m,
  );
  expect(stored()).toBe(before);
});

test('abandon, once confirmed, aborts the unfinished matches so that a new sealing key is accepted', async () => {
  const folder = scratchDirectory();
  const { SIGNING_KEY } = newKeys();
  const PORT = `${await steadyPort()}`;
  const start = async () =>
    serverInTest({ SIGNING_KEY, PORT }, { database: await openDatabase({ dataDir: join(folder, 'data') }) });
  const first = await start();
  const players = await playersInTest(first.url);
  await startGame(players);
  await first.close();

  const abandon = (answer) => runCli(folder, ['keys', 'abandon'], { SIGNING_KEY }, answer);
  expect(await abandon('y\n')).toMatchObject({ status: 2, stderr: expect.stringContaining('Not confirmed') });
  expect(await abandon('abandon\n')).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('Aborted 1'),
  });

  const { url } = await start();
  expect(await getMatch(url, players.id)).toMatchObject({ state: 'ended', endReason: 'aborted' });
  expect(await getMatchFile(url, players.id, 'log')).toContain('aborted');
  await expect.poll(() => players.white.view.alarm?.about).toBe('password');
});

test('abandon refuses while the key is at hand, or a node runs', async (context) => {
  const settings = { ...newKeys(), DATABASE_URL: await postgresUrl(context) };
  const { url } = await serverInTest(settings);
  const { id } = await ticketsFor(url);
  const abandon = (change) =>
    runCli(scratchDirectory(), ['keys', 'abandon', '--yes'], { ...settings, ...change });
  expect((await abandon()).stderr).toContain('not lost');
  expect((await abandon({ SEALING_KEY: '' })).stderr).toContain('A node is running');
  expect((await getMatch(url, id)).state).toBe('playing');
});

test('reseal changes the sealing key under a running match and a pairing, also after a backup', async (context) => {
  const folder = scratchDirectory();
  const settings = {
    ...newKeys(),
    SERVICE_KEYS,
    PORT: `${await steadyPort()}`,
    DATABASE_URL: await postgresUrl(context),
  };
  const pair = ({ url }) =>
    new HostClient({ server: url, key: KEYS.club }).pair(REQUEST, { idempotencyKey: 'one' });
  const first = await serverInTest(settings);
  const ticket = await pair(first);
  const players = await playersInTest(first.url);
  await startGame(players);
  await first.close();

  const NEW_SEALING_KEY = makeKeyText();
  const restored = { DATABASE_URL: await postgresUrl(context), NEW_SEALING_KEY };
  await runCli(folder, ['backup', 'site.gz'], settings);
  await runCli(folder, ['restore', 'site.gz'], restored);
  const database = await open({ url: restored.DATABASE_URL });
  await database.prisma.node.updateMany({ data: { beatAt: Date.now() + 60_000 } });
  expect((await runCli(folder, ['keys', 'reseal'], restored)).stderr).toContain('A node is running');
  await database.prisma.node.deleteMany();
  expect(await runCli(folder, ['keys', 'reseal'], restored)).toMatchObject({ status: 0, stderr: '' });
  expect(readFileSync(join(folder, 'data', 'keys', 'sealing.key'), 'utf8').trim()).toBe(NEW_SEALING_KEY);

  const second = await serverInTest({ ...settings, ...restored, SEALING_KEY: NEW_SEALING_KEY });
  expect(await pair(second)).toEqual(ticket);
  await playOut(players);
  expect((await reportOn(second.url, players)).verdict).toBe('proved');
});
