import { existsSync, readdirSync, readFileSync, renameSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { checkRatings } from '../../src/cli/ratings-check/check.js';
import { createMatch, getArchive, getMatch, getMatchFile } from '../../src/entry/client.js';
import { checkIn, HostClient } from '../../src/sdk/host.js';
import { TournamentClient } from '../../src/sdk/tournaments.js';
import { openDatabase } from '../../src/server/db/database.js';
import { makeKeyText } from '../../src/server/keys/key-file.js';
import { markRestoreBegun } from '../../src/server/node/recovery.js';
import { admin, beat, meet, PASSWORD, SETTINGS, signUp, Visitor } from '../integration/accounts/support.js';
import { open, postgresUrl, refusal, scratchDirectory } from '../integration/db/support/databases.js';
import { KEYS, REQUEST, SERVICE_KEYS, seatsOf } from '../integration/seating/support.js';
import { randomHex } from '../integration/tournaments/support.js';
import { callCli } from '../support/call-cli.js';
import { reportOn } from '../support/evidence.js';
import { newKeys, playersInTest, serverInTest } from '../support/installation.js';
import { startGame } from '../support/players.js';
import { steadyPort } from '../support/processes.js';

const succeeded = { status: 0, stderr: '' };
const refused = (cause) => ({ status: 2, stderr: expect.stringMatching(cause) });
const embeddedIn = async (folder) => ({ database: await openDatabase({ dataDir: join(folder, 'data') }) });
const keysIn = (folder) => ({ KEYS_DIR: join(folder, 'data', 'keys'), SIGNING_KEY: '', SEALING_KEY: '' });
const logKeyAt = async ({ url }) => (await fetch(`${url}/api/v1/log/key`)).text();

test('a running match moves with its keys from embedded to PostgreSQL and back @postgres', async (context) => {
  const DATABASE_URL = await postgresUrl(context);
  const [home, cluster, newHome] = [scratchDirectory(), scratchDirectory(), scratchDirectory()];
  const [outward, back] = [join(home, 'outward.gz'), join(home, 'back.gz')];
  const PORT = `${await steadyPort()}`;
  const moving = ['--current', '--sealing-key', join(home, 'data', 'keys', 'sealing.key')];

  const first = await serverInTest({ ...keysIn(home), PORT }, await embeddedIn(home));
  const firstKey = await logKeyAt(first);
  const players = await playersInTest(first.url);
  const { mover, waiter } = await startGame(players);
  await first.close();
  expect(await callCli(home, ['backup', outward])).toMatchObject(succeeded);
  expect(statSync(outward).mode & 0o777).toBe(0o600);
  expect(await callCli(cluster, ['restore', outward, ...moving], { DATABASE_URL })).toMatchObject(succeeded);

  const second = await serverInTest({ ...keysIn(cluster), PORT, DATABASE_URL });
  await mover.offerResignation(1);
  await second.close();
  expect(await callCli(cluster, ['backup', back], { DATABASE_URL })).toMatchObject(succeeded);
  expect(await callCli(newHome, ['restore', back, ...moving])).toMatchObject(succeeded);

  const { url } = await serverInTest({ ...keysIn(newHome), PORT }, await embeddedIn(newHome));
  expect(await logKeyAt({ url })).toBe(firstKey);
  await waiter.answerResignation(true);
  await Promise.all([mover.finished(), waiter.finished()]);
  expect(await reportOn(url, players)).toMatchObject({
    verdict: 'proved',
    keys: [{ id: first.context.signer.id }],
  });
});

test('the embedded database that a site has left does not open again @postgres', async (context) => {
  const [DATABASE_URL, home] = [await postgresUrl(context), scratchDirectory()];
  const [file, left] = [join(home, 'site.gz'), join(home, 'data', 'db')];
  await (await serverInTest(keysIn(home), await embeddedIn(home))).close();
  expect(await callCli(home, ['backup', file])).toMatchObject(succeeded);
  // A test of a backup is no move.
  const trial = { DATABASE_URL: await postgresUrl(context) };
  expect(await callCli(home, ['restore', file], trial)).toMatchObject(succeeded);
  expect(await callCli(home, ['restore', file])).toMatchObject(refused(/not empty.*DATA_DIR\/db aside/));

  const running = await serverInTest(keysIn(home), await embeddedIn(home));
  const early = await callCli(home, ['restore', file, '--current'], { DATABASE_URL });
  expect(early).toMatchObject(refused(/A server is running/));
  await running.close();

  const moved = await callCli(home, ['restore', file, '--current'], { DATABASE_URL });
  expect(moved.stdout).toContain(`${left} is now out of date`);
  await expect(embeddedIn(home)).rejects.toThrow('moved to PostgreSQL');
  expect(await callCli(home, ['restore', file, '--current'])).toMatchObject(
    refused(/move that folder aside/),
  );
  renameSync(left, join(home, 'old'));
  expect(await callCli(home, ['restore', file, '--current'])).toMatchObject(succeeded);
});

const SITE = { ...SETTINGS, SERVICE_KEYS, ORGANISERS: 'members' };
const MATCH = { name: 'Ann', variant: 'backgammon', length: 1 };
const TERMS = { name: 'Evening', format: 'knockout', variant: 'backgammon', lengths: [1], breakSeconds: 0 };

async function gather(server, memberToken) {
  const desk = await TournamentClient.create({ server, memberToken }, TERMS);
  const hall = new TournamentClient({ server }, desk.id);
  await desk.openCheckIn();
  for (const name of ['Una', 'Duo', 'Tri']) {
    const token = randomHex();
    await hall.enter({ name, token });
    await hall.attend({ token, randomness: randomHex() });
  }
  return desk;
}

/** A club with a little of everything, which is backed up while it runs, and then goes on. */
async function backUpBusySite(context) {
  const keys = newKeys();
  const settings = { ...SITE, ...keys, DATABASE_URL: await postgresUrl(context) };
  const server = await serverInTest(settings);
  const { url } = server;
  const [ann, bob] = [await signUp(url, 'Ann'), await signUp(url, 'Bob')];
  const program = await ann.program();
  await beat(ann, bob);
  const finished = await playersInTest(url);
  await (await startGame(finished)).mover.resignMatch();
  const rated = await meet(ann, bob);
  await startGame(rated);
  const [running, undrawn] = [await gather(url, program.token), await gather(url, program.token)];
  await running.start();
  const host = new HostClient({ server: url, key: KEYS.club });
  const inMinutes = (minutes) => new Date(Date.now() + minutes * 60_000).toISOString();
  const due = await host.pair({ ...REQUEST, checkInBy: inMinutes(10) });
  await checkIn(seatsOf(url, due).white);
  const later = await host.pair({ ...REQUEST, opensAt: inMinutes(600), checkInBy: inMinutes(610) });
  const filesAt = async (url) => [
    await getArchive(url, finished.id, 1),
    ...(await Promise.all(['record', 'log', 'password'].map((file) => getMatchFile(url, finished.id, file)))),
  ];

  const folder = scratchDirectory();
  const backup = (change) => callCli(folder, ['backup', 'site.gz'], { ...settings, ...change });
  expect(await backup({ SEALING_KEY: makeKeyText() })).toMatchObject(
    refused(/not the one that this database/),
  );
  expect(await backup()).toMatchObject(succeeded);

  await undrawn.start();
  const newest = {
    member: (await signUp(url, 'Cleo')).me.number,
    match: (await createMatch(url, MATCH)).number,
  };
  const recovery = { name: 'Bob', code: bob.recoveryCodes[0], password: `another ${PASSWORD}` };
  await new Visitor(url).ask('POST /session/recovery', recovery);
  await rated.white.resignMatch();
  const site = {
    ...{ keys, ann, program, rated, running, undrawn, due, later, newest, recovery, filesAt },
    bytes: readFileSync(join(folder, 'site.gz')),
    files: await filesAt(url),
    password: (await rated.white.finished()).state.password,
    logKey: await logKeyAt(server),
    signer: server.context.signer.id,
  };
  rated.close();
  await server.close();
  return site;
}

describe('a backup that the site has outgrown @postgres', () => {
  let made;
  async function setUp(context) {
    made ??= backUpBusySite(context);
    const [site, folder, DATABASE_URL] = [await made, scratchDirectory(), await postgresUrl(context)];
    writeFileSync(join(folder, 'site.gz'), site.bytes);
    writeFileSync(join(folder, 'copy.key'), site.keys.SEALING_KEY);
    return {
      site,
      folder,
      restore: (flags, settings) =>
        callCli(folder, ['restore', 'site.gz', ...flags], { DATABASE_URL, ...settings }),
      start: () => serverInTest({ ...SITE, ...keysIn(folder), DATABASE_URL }),
    };
  }

  async function expectSafeSite(site, server) {
    const { url, context } = server;
    const { prisma } = context.database;
    expect(await site.filesAt(url)).toEqual(site.files);
    expect(await getMatch(url, site.rated.id)).toMatchObject({ endReason: 'aborted', winner: null });
    expect(await getMatchFile(url, site.rated.id, 'log')).toContain('restored from a backup');
    await expect.poll(() => prisma.pairing.count({ where: { state: 'playing' } })).toBe(0);
    expect(await checkRatings(url)).toMatchObject({ results: 1, ratings: 2 });
    expect((await logKeyAt(server)).split('+')[0]).not.toBe(site.logKey.split('+')[0]);

    const view = ({ id }) => new TournamentClient({ server: url }, id).view();
    expect(await view(site.undrawn)).toMatchObject({ stage: 'cancelled' });
    expect(await view(site.running)).toMatchObject({ stage: 'running', isPaused: true });
    const waiting = await prisma.pairing.findMany({ where: { state: 'waiting' } });
    expect(waiting.map(({ id }) => id)).toEqual([site.later.id]);
    expect(await prisma.pairingResult.findUnique({ where: { pairingId: site.due.id } })).toMatchObject({
      reason: 'cancelled',
      winner: null,
    });

    for (const visitor of [site.ann, site.program]) visitor.server = url;
    expect(await site.ann.ask('GET /session')).toEqual({ me: null });
    await expect(site.program.ask('GET /session')).rejects.toThrow('unauthorized');
    await expect(new Visitor(url).ask('POST /session/recovery', site.recovery)).rejects.toThrow(
      'wrong-password',
    );
    const ann = new Visitor(url);
    await ann.signIn('Ann');
    await ann.ask(`POST /tournaments/${site.running.id}/acts`, { type: 'resumed', reason: 'We are back' });
    expect(await prisma.pairing.count({ where: { state: 'waiting' } })).toBe(2);

    expect((await signUp(url, 'Dora')).me.number).toBeGreaterThan(site.newest.member);
    expect((await createMatch(url, MATCH)).number).toBeGreaterThan(site.newest.match);
    expect((await admin(url)('GET /matches/2')).match.audit).toMatchObject({ verdict: 'consistent' });
  }

  test('holds no key, and nothing else that opens a running match or an account', async (context) => {
    const { site } = await setUp(context);
    const text = gunzipSync(site.bytes).toString();
    const cookies = [...site.ann.cookies.values()].map(decodeURIComponent);
    const secrets = [site.password, site.program.token, ...site.rated.tokens, site.recovery.code, ...cookies];
    for (const secret of secrets) expect(text).not.toContain(secret);
    for (const key of Object.values(site.keys)) {
      const bytes = Buffer.from(key.slice('v1:'.length), 'hex');
      for (const form of [
        bytes.toString('hex'),
        bytes.toString('base64url').slice(0, 20),
        btoa(key).slice(0, 40),
      ])
        expect(text).not.toContain(form);
    }
  });

  test('is restored as a safe site, which signs with its old key', async (context) => {
    const { site, folder, restore, start } = await setUp(context);
    const withKey = ['--sealing-key', 'copy.key'];
    expect(await restore([])).toMatchObject(refused(/--sealing-key FILE.*--without-sealing-key/));
    expect(await restore([...withKey, '--current'])).toMatchObject(refused(/it is not current/));
    expect(await restore(withKey, { SIGNING_KEY: makeKeyText() })).toMatchObject(
      refused(/another signing key/),
    );
    expect(existsSync(join(folder, 'data'))).toBe(false);
    expect(await restore(withKey)).toMatchObject({
      ...succeeded,
      stdout: expect.stringMatching(/1 unfinished match.*Accounts that were deleted since are back/s),
    });

    const server = await start();
    expect(server.context.signer.id).toBe(site.signer);
    expect((await getMatchFile(server.url, site.rated.id, 'password')).trim()).toBe(site.password);
    const statistics = `SELECT FROM pg_stats WHERE tablename = 'entries'`;
    expect((await server.context.database.pool.query(statistics)).rowCount).toBeGreaterThan(0);
    await expectSafeSite(site, server);
  });

  test('gives back finished matches, members and ratings when its sealing key is lost', async (context) => {
    const { site, restore, start } = await setUp(context);
    expect(await restore(['--without-sealing-key'])).toMatchObject(succeeded);
    const server = await start();
    expect(server.context.signer.id).not.toBe(site.signer);
    await expectSafeSite(site, server);
  });
});

test('no server starts on a restore that was cut off @postgres', async (context) => {
  const DATABASE_URL = await postgresUrl(context);
  await markRestoreBegun((await open({ url: DATABASE_URL })).pool);
  expect(await refusal(serverInTest({ DATABASE_URL }))).toContain('restore again');
});

test('a backup where no server has run is refused, and creates nothing', async () => {
  const folder = scratchDirectory();
  expect(await callCli(folder, ['backup', 'none.gz'])).toMatchObject(refused(/No server has run on/));
  expect(readdirSync(folder)).toEqual([]);
});
