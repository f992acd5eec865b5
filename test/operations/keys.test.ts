import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { getArchive, getMatch, getMatchFile } from '../../src/entry/client.js';
import { HostClient } from '../../src/sdk/host.js';
import { openDatabase } from '../../src/server/db/database.js';
import { makeKeyText, parseKeyText } from '../../src/server/keys/key-file.js';
import { Signer } from '../../src/server/keys/signer.js';
import { admin, SETTINGS } from '../integration/accounts/support.js';
import { cancelledMatch } from '../integration/admin/support.js';
import { postgresUrl, scratchDirectory } from '../integration/db/support/databases.js';
import { KEYS, REQUEST, SERVICE_KEYS } from '../integration/seating/support.js';
import { callCli } from '../support/call-cli.js';
import { filesOf, reportOn } from '../support/evidence.js';
import { newKeys, playersInTest, serverInTest } from '../support/installation.js';
import { playOut, startGame, ticketsFor } from '../support/players.js';
import { steadyPort } from '../support/processes.js';

const signerOf = (text) => new Signer(parseKeyText(text, 'the test'));

test('rotate replaces the signing key, and show prints only what is public', async () => {
  const folder = scratchDirectory();
  const stored = () => readFileSync(join(folder, 'data', 'keys', 'signing.key'), 'utf8').trim();
  await callCli(folder, ['keys', 'rotate']);
  const old = stored();
  expect((await callCli(folder, ['keys', 'rotate'])).stdout).toContain(signerOf(stored()).id);
  expect(stored()).not.toBe(old);

  const SEALING_KEY = makeKeyText();
  const { stdout } = await callCli(folder, ['keys', 'show'], { SEALING_KEY });
  expect(stdout).toContain(signerOf(stored()).publicKey);
  for (const secret of [stored(), SEALING_KEY]) expect(stdout).not.toContain(secret.slice(3));

  const before = stored();
  expect((await callCli(folder, ['keys', 'rotate'], { SIGNING_KEY: old })).stdout).toMatch(
    /^SIGNING_KEY=v1:\w{64}$/m,
  );
  expect(stored()).toBe(before);
});

const keysIn = (folder) => ({ KEYS_DIR: join(folder, 'data', 'keys'), SIGNING_KEY: '', SEALING_KEY: '' });
const auditOf = async ({ url }, number) => (await admin(url)(`GET /matches/${number}`)).match.audit;

test('abandon, once confirmed, lets a site that has lost both keys go on with its finished matches', async () => {
  const folder = scratchDirectory();
  const PORT = `${await steadyPort()}`;
  const start = async (keys) =>
    serverInTest(
      { ...SETTINGS, ...keys, PORT },
      { database: await openDatabase({ dataDir: join(folder, 'data') }) },
    );
  const first = await start(newKeys());
  const [finished, players] = [await playersInTest(first.url), await playersInTest(first.url)];
  await (await startGame(finished)).mover.resignMatch();
  const served = async ({ url }) =>
    (await filesOf(url, finished.white, finished.black)).filter(({ name }) => !name.startsWith('receipt'));
  await Promise.all([finished.white.finished(), finished.black.finished(), startGame(players)]);
  const files = await served(first);
  await first.close();

  const abandon = (answer) => callCli(folder, ['keys', 'abandon'], {}, answer);
  expect(await abandon('y\n')).toMatchObject({ status: 2, stderr: expect.stringContaining('Not confirmed') });
  expect(existsSync(keysIn(folder).KEYS_DIR)).toBe(false);
  expect(await abandon('abandon\n')).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('1 unfinished match(es) were aborted'),
  });

  const second = await start(keysIn(folder));
  const { url } = second;
  expect(await served(second)).toEqual(files);
  expect(await getArchive(url, finished.id, 1)).toEqual(finished.white.archive(1).bytes);
  expect(await auditOf(second, 1)).toMatchObject({ verdict: 'consistent' });
  expect(await getMatch(url, players.id)).toMatchObject({ state: 'ended', endReason: 'aborted' });
  expect(await getMatchFile(url, players.id, 'log')).toContain('aborted');
  await expect.poll(() => players.white.view.alarm?.about).toBe('password');
});

test('abandon refuses while the key is at hand, or a node runs @postgres', async (context) => {
  const settings = { ...newKeys(), DATABASE_URL: await postgresUrl(context) };
  const { url } = await serverInTest(settings);
  const { id } = await ticketsFor(url);
  const abandon = (change) =>
    callCli(scratchDirectory(), ['keys', 'abandon', '--yes'], { ...settings, ...change });
  expect((await abandon()).stderr).toContain('not lost');
  expect((await abandon({ SEALING_KEY: '' })).stderr).toContain('A node is running');
  expect((await getMatch(url, id)).state).toBe('playing');
});

test('after rotate and reseal, matches go on and pass their audits, and an earlier backup is restored @postgres', async (context) => {
  const folder = scratchDirectory();
  const DATABASE_URL = await postgresUrl(context);
  const settings = {
    ...SETTINGS,
    ...keysIn(folder),
    SERVICE_KEYS,
    PORT: `${await steadyPort()}`,
    DATABASE_URL,
  };
  const NEW_SEALING_KEY = makeKeyText();
  const run = (args, change) => callCli(folder, args, { DATABASE_URL, NEW_SEALING_KEY, ...change });
  const pair = ({ url }) =>
    new HostClient({ server: url, key: KEYS.club }).pair(REQUEST, { idempotencyKey: 'one' });
  const first = await serverInTest(settings);
  await cancelledMatch(first);
  const ticket = await pair(first);
  const players = await playersInTest(first.url);
  await startGame(players);
  const pushKey = await first.context.push.vapid.publicKey();
  await run(['backup', 'site.gz']);
  await run(['keys', 'rotate']);
  expect((await run(['keys', 'reseal'])).stderr).toContain('A node is running');
  await first.close();
  expect(await run(['keys', 'reseal'])).toMatchObject({ status: 0, stderr: '' });
  expect(readFileSync(join(settings.KEYS_DIR, 'sealing.key'), 'utf8').trim()).toBe(NEW_SEALING_KEY);

  const second = await serverInTest(settings);
  expect(second.context.signer.id).not.toBe(first.context.signer.id);
  expect(await pair(second)).toEqual(ticket);
  expect(await second.context.push.vapid.publicKey()).toBe(pushKey);
  await playOut(players);
  expect((await reportOn(second.url, players)).verdict).toBe('proved');
  for (const number of [1, 2]) expect(await auditOf(second, number)).toMatchObject({ verdict: 'consistent' });
  await second.close();

  const elsewhere = { DATABASE_URL: await postgresUrl(context) };
  expect(await run(['restore', 'site.gz'], elsewhere)).toMatchObject({ status: 0, stderr: '' });
  const third = await serverInTest({ ...settings, ...elsewhere, PORT: '0' });
  expect(third.context.signer.id).toBe(second.context.signer.id);
  expect(await third.context.push.vapid.publicKey()).toBe(pushKey);
  expect((await pair(third)).seats.white.token).toBe(ticket.seats.white.token);
  for (const number of [1, 2]) expect(await auditOf(third, number)).toMatchObject({ verdict: 'consistent' });
});
