import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { makeKeyText } from '../../src/server/keys/key-file.js';
import { openDatabase } from '../../src/store/database/database.js';
import { postgresUrl, scratchDirectory } from '../store/support/databases.js';
import { reportOn } from '../support/evidence.js';
import { newKeys, playersInTest, serverInTest } from '../support/installation.js';
import { startGame } from '../support/players.js';
import { runCli, steadyPort } from '../support/processes.js';

const succeeded = { status: 0, stderr: '' };
const refused = (cause) => ({ status: 2, stderr: expect.stringMatching(cause) });
const embeddedIn = async (folder) => ({ database: await openDatabase({ dataDir: join(folder, 'data') }) });

test('a running match moves with its keys from embedded to PostgreSQL and back', async (context) => {
  const DATABASE_URL = await postgresUrl(context);
  const [home, cluster, newHome] = [scratchDirectory(), scratchDirectory(), scratchDirectory()];
  const [outward, back] = [join(home, 'outward.gz'), join(home, 'back.gz')];
  const keys = newKeys();
  const PORT = `${await steadyPort()}`;
  const keysIn = (folder) => ({
    PORT,
    KEYS_DIR: join(folder, 'data', 'keys'),
    SIGNING_KEY: '',
    SEALING_KEY: '',
  });

  const first = await serverInTest({ ...keys, PORT }, await embeddedIn(home));
  const logKeyAt = async ({ url }) => (await fetch(`${url}/api/v1/log/key`)).text();
  const firstKey = await logKeyAt(first);
  const players = await playersInTest(first.url);
  const { mover, waiter } = await startGame(players);
  await first.close();
  expect(await runCli(home, ['backup', outward], keys)).toMatchObject({
    ...succeeded,
    stdout: expect.stringContaining('foresee the throws'),
  });
  expect(statSync(outward).mode & 0o777).toBe(0o600);
  expect((await runCli(cluster, ['restore', outward], { DATABASE_URL })).stdout).toContain(
    '1 match(es) are unfinished',
  );

  const second = await serverInTest({ ...keysIn(cluster), DATABASE_URL });
  const secondKey = await logKeyAt(second);
  expect(secondKey.split('+')[0]).not.toBe(firstKey.split('+')[0]);
  await mover.offerResignation(1);
  expect(await runCli(cluster, ['backup', back], { DATABASE_URL })).toMatchObject(succeeded);
  await second.close();
  expect(await runCli(newHome, ['restore', back, '--current'])).toMatchObject(succeeded);

  const { url } = await serverInTest(keysIn(newHome), await embeddedIn(newHome));
  expect(await logKeyAt({ url })).toBe(secondKey);
  await waiter.answerResignation(true);
  await Promise.all([mover.finished(), waiter.finished()]);
  expect(await reportOn(url, players)).toMatchObject({
    verdict: 'proved',
    keys: [{ id: first.context.signer.id }],
  });
});

test('the sealing key can be left out, no other key is overwritten, and an old backup forks a match', async (context) => {
  const [source, target] = [await postgresUrl(context), await postgresUrl(context)];
  const folder = scratchDirectory();
  const keys = newKeys();
  const PORT = `${await steadyPort()}`;
  const first = await serverInTest({ ...keys, PORT, DATABASE_URL: source });
  const { mover } = await startGame(await playersInTest(first.url));

  const backup = (...flags) =>
    runCli(folder, ['backup', 'old.gz', ...flags], {
      ...keys,
      SEALING_KEY: makeKeyText(),
      DATABASE_URL: source,
    });
  expect(await backup()).toMatchObject(refused(/not the one that this database uses/));
  expect(await backup('--without-sealing-key')).toMatchObject(succeeded);
  const [header] = gunzipSync(readFileSync(join(folder, 'old.gz')))
    .toString()
    .split('\n');
  expect(JSON.parse(header).keys).toEqual({ 'signing.key': keys.SIGNING_KEY });
  await mover.offerResignation(1);
  await first.close();

  const restore = (settings) => runCli(folder, ['restore', 'old.gz'], { ...settings, DATABASE_URL: target });
  expect(await restore({ SIGNING_KEY: makeKeyText() })).toMatchObject(refused(/another signing key/));
  expect(existsSync(join(folder, 'data'))).toBe(false);
  expect((await restore()).stdout).toContain('They need their sealing key');

  await serverInTest({ ...keys, PORT, DATABASE_URL: target });
  await expect.poll(() => mover.view.alarm?.message).toContain('does not continue');
});

test('a backup where no server has run is refused, and creates nothing', async () => {
  const folder = scratchDirectory();
  expect(await runCli(folder, ['backup', 'none.gz'])).toMatchObject(refused(/No server has run on/));
  expect(readdirSync(folder)).toEqual([]);
});
