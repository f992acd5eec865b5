import { execFile } from 'node:child_process';
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { afterAll, beforeEach, describe, expect, test, vi } from 'vitest';
import { logCommand } from '../../../src/cli/log.js';
import { memoryStore } from '../../../src/entry/client.js';
import { sha256Hex } from '../../../src/game/dice/index.js';
import { openCheckpoint } from '../../../src/game/record/public-log/checkpoint.js';
import { makeLeaf, signedCheckpointSchema } from '../../../src/game/record/public-log/inclusion.js';
import { getInclusion } from '../../../src/sdk/api.js';
import { appendLeaves } from '../../../src/server/public-log/tree.js';
import { ManualClock } from '../../support/clock.js';
import { playersInTest } from '../../support/installation.js';
import { verifyFiles } from '../../support/match-files.js';
import { startGame } from '../../support/players.js';
import { forgeEvent, startConsole, untilQuiet } from '../admin/support.js';

const GO_PATH = '/usr/share/gocode';
const clock = new ManualClock();
const site = await startConsole({ REQUESTS_PER_MINUTE: '100000' }, { clock });
const { prisma } = site.context.database;
const folder = mkdtempSync(join(tmpdir(), 'fairgammon-log-'));
afterAll(() => site.close().then(() => rmSync(folder, { recursive: true })));

const get = (path) => fetch(`${site.url}/api/v1/log/${path}`);
const sizeOfLog = async () => Number((await (await get('checkpoint')).text()).split('\n')[1]);
const leavesOf = (count, first, salt = '') =>
  Array.from({ length: count }, (_, at) => ({
    match: 100_000 + first + at,
    seq: 9,
    hash: sha256Hex(`${salt}${first + at}`),
  }));

async function follow() {
  await clock.advance(5000);
  await site.context.followers.idle();
}

async function endMatches(count) {
  const leaves = leavesOf(count, await sizeOfLog());
  await prisma.ending.createMany({ data: leaves });
  await follow();
  return leaves;
}

/** What an operator can do: put other leaves in the place of all, and have the log's own key sign them. */
async function rewriteLog(leaves) {
  await site.sql('TRUNCATE log_leaves, log_tiles, endings');
  await appendLeaves(prisma, 0, leaves);
  await prisma.ending.createMany({ data: leaves.map((leaf, at) => ({ ...leaf, place: at + 1 })) });
  await site.sql('UPDATE cursors SET place = $1', leaves.length);
  await follow();
}

beforeEach(async () => {
  await follow();
  await rewriteLog([]);
  // A node remembers the last tree that it signed.
  await sizeOfLog();
});

async function resignedMatch(options = {}) {
  const players = await playersInTest(site.url, { dice: 'live' }, options);
  await startGame(players);
  await players.white.resignMatch();
  await players.white.finished();
  return players;
}

async function standingOf(client) {
  await follow();
  return (await client.until(({ publicLog }) => publicLog)).publicLog;
}

test.skipIf(!existsSync(`${GO_PATH}/src/golang.org/x/mod`))(
  "Go's own reader takes a log of two levels @programs",
  async () => {
    const leaves = [...(await endMatches(200)), ...(await endMatches(330))];
    const env = {
      ...process.env,
      GOPATH: GO_PATH,
      GO111MODULE: 'off',
      GOCACHE: join(tmpdir(), 'fairgammon-go'),
      CGO_ENABLED: '0',
    };
    const read = () =>
      promisify(execFile)('go', ['run', 'test/integration/public-log/reader.go', `${site.url}/api/v1/log`], {
        env,
      });
    expect((await read()).stdout.trim().split('\n')).toEqual(leaves.map(makeLeaf));

    await site.sql(`UPDATE log_leaves SET seq = 10 WHERE index = 300`);
    await expect(read()).rejects.toThrow('an entry is not in the tree');
  },
);

test('a tile is served at any width that it has had, and at no other', async () => {
  await endMatches(260);
  const paths = [
    '0/000',
    '0/000.p/7',
    '0/001.p/4',
    '1/000.p/1',
    '0/001',
    '0/001.p/5',
    '1/000.p/2',
    'entries/002.p/1',
    '0/1',
  ];
  const answers = await Promise.all(paths.map((path) => get(`tile/${path}`)));
  const sizes = await Promise.all(
    answers.map(async (answer) => (answer.ok ? (await answer.arrayBuffer()).byteLength / 32 : answer.status)),
  );
  expect(sizes).toEqual([256, 7, 4, 1, 404, 404, 404, 404, 404]);
});

test('the origin is an address of the log, and tiles under it are cached for good', async () => {
  await endMatches(3);
  const note = await (await get('checkpoint')).text();
  const prefix = site.url + new URL(`https://${note.split('\n')[0]}`).pathname;
  expect(await (await fetch(`${prefix}/checkpoint`)).text()).toBe(note);
  const tile = await fetch(`${prefix}/tile/0/000.p/3`);
  expect(tile.headers.get('cache-control')).toContain('immutable');
  expect(await tile.arrayBuffer()).toEqual(await (await get('tile/0/000.p/3')).arrayBuffer());
  expect((await fetch(`${site.url}/log/0123456789abcdef/tile/0/000.p/3`)).status).toBe(404);
});

test('a checkpoint opens with 16 signatures of post-quantum size', async () => {
  const [key, note] = await Promise.all(['key', 'checkpoint'].map(async (path) => (await get(path)).text()));
  const others = Array.from({ length: 15 }, (_, n) => `— witness.example/${n} ${btoa('x'.repeat(5000))}\n`);
  const { checkpoint } = signedCheckpointSchema.parse({ key, checkpoint: note + others.join('') });
  expect(await openCheckpoint(checkpoint, key)).toMatchObject({ size: 0 });
});

describe("a player's client", () => {
  test('finishes without the log, then finds its match there and keeps the proof', async () => {
    await endMatches(3);
    // The log then learns of the ending only when the clock moves.
    const waking = vi.spyOn(site.context.followers, 'wake').mockReturnValue();
    const { id, white, tickets } = await resignedMatch().finally(() => waking.mockRestore());
    await expect(getInclusion(site.url, id)).rejects.toMatchObject({ code: 'not-now' });
    expect(await verifyFiles({ receipt: white.receipt() })).toMatchObject({
      verdict: 'proved',
      publicLog: null,
    });

    expect(await standingOf(white)).toEqual({ index: 3, trouble: null, checkpoints: [] });
    const { seq, hash } = white.view.events.at(-1);
    expect(await (await get('tile/entries/000.p/4')).text()).toContain(
      `fairgammon/1:result:${tickets.white.number}:${seq}:${hash}`,
    );
    const receipt = white.receipt();
    const report = await verifyFiles({ receipt });
    expect(report).toMatchObject({
      verdict: 'proved',
      publicLog: { index: 3, key: await (await get('key')).text() },
    });
    expect(report.games[0].claims).toContainEqual(
      expect.objectContaining({ code: 'public-log', status: 'holds' }),
    );

    receipt.inclusion.index = 2;
    expect(await verifyFiles({ receipt })).toMatchObject({
      verdict: 'proved',
      publicLog: null,
      warnings: [{ code: 'bad-inclusion' }],
    });
  });

  test.each([
    ['has grown', null, () => endMatches(300)],
    ['was rewritten', 'rewritten', () => rewriteLog(leavesOf(300, 0, 'other'))],
    ['was cut back', 'unchecked', () => rewriteLog([])],
  ])('sees that the log %s since its last match, and raises no alarm', async (_name, trouble, change) => {
    const store = memoryStore();
    await endMatches(5);
    await standingOf((await resignedMatch({ white: { store } })).white);
    await change();
    const { white } = await resignedMatch({ white: { store } });
    expect(await standingOf(white)).toMatchObject({ trouble, checkpoints: { length: trouble ? 2 : 0 } });
    expect(white.view.alarm).toBeNull();
  });

  test('sees that the log has another ending of its match', async () => {
    const { tickets, white } = await resignedMatch();
    await site.sql('UPDATE endings SET seq = seq + 1 WHERE match = $1', tickets.white.number);
    expect(await standingOf(white)).toMatchObject({ index: null, trouble: 'not-this-match' });
    expect(white.receipt().inclusion).toBeUndefined();
  });
});

describe('log watch', () => {
  let files = 0;
  const newState = () => join(folder, `mirror-${files++}.json`);
  async function watch(state) {
    const log = vi.spyOn(console, 'log').mockImplementation(() => {});
    try {
      await logCommand().parseAsync(['watch', '--url', site.url, '--state', state], { from: 'user' });
      return { status: process.exitCode ?? 0, out: log.mock.calls.join('\n') };
    } finally {
      process.exitCode = undefined;
      log.mockRestore();
    }
  }

  test('follows a log as it grows, and takes a part of it from a node that lags', async () => {
    const state = newState();
    expect(await watch(state)).toMatchObject({ status: 0, out: expect.stringContaining('0 entries') });
    const leaves = await endMatches(100);
    await watch(state);
    await endMatches(200);
    expect(await watch(state)).toMatchObject({
      status: 0,
      out: expect.stringContaining('300 entries, 200 new'),
    });
    await rewriteLog(leaves);
    expect(await watch(state)).toMatchObject({
      status: 0,
      out: expect.stringContaining('300 entries, 0 new'),
    });
  });

  test.each([
    ['drops a match and goes on', (leaves) => [...leaves.toSpliced(4, 1), ...leavesOf(9, 50)], 'entry 4 was'],
    ['drops a match', (leaves) => leaves.toSpliced(4, 1), 'rewritten'],
  ])('exits 1 with both checkpoints when the site %s', async (_name, change, cause) => {
    const state = newState();
    const leaves = await endMatches(10);
    await watch(state);
    const [kept, before] = [readFileSync(state, 'utf8'), await (await get('checkpoint')).text()];
    await rewriteLog(change(leaves));
    const { status, out } = await watch(state);
    for (const part of [cause, before, await (await get('checkpoint')).text()]) expect(out).toContain(part);
    expect([status, readFileSync(state, 'utf8')]).toEqual([1, kept]);
  });

  test('reports a match that is entered twice', async () => {
    const leaves = await endMatches(3);
    await site.sql('DROP INDEX log_leaves_match_key');
    await appendLeaves(prisma, 3, [{ ...leaves[1], seq: 12 }]);
    await site.sql('UPDATE cursors SET place = 4');
    expect(await watch(newState())).toMatchObject({
      status: 1,
      out: expect.stringContaining('twice, as entries 1 and 3'),
    });
  });

  test('accuses nobody over its own damaged state, or entries that no checkpoint signs', async () => {
    const state = newState();
    await endMatches(3);
    await watch(state);
    const kept = readFileSync(state, 'utf8');
    writeFileSync(state, `\ufeff${kept.replaceAll('\n', '\r\n')}`);
    expect((await watch(state)).status).toBe(0);
    writeFileSync(state, kept.replace(':9:', ':8:'));
    await expect(watch(state)).rejects.toThrow('has been changed');
    await site.sql('UPDATE log_leaves SET seq = 8');
    await expect(watch(newState())).rejects.toThrow('not those that its checkpoint signs');
  });
});

describe('the audit', () => {
  async function loggedMatch() {
    const players = await resignedMatch();
    players.close();
    await untilQuiet(site);
    await follow();
    return { number: players.tickets.white.number, events: players.white.view.events };
  }
  const findingOn = async (number) => (await site.audit()).find(({ match }) => match === number)?.finding;

  test('finds a match of which no row is left but its leaf', async () => {
    const { number } = await loggedMatch();
    for (const table of ['entries', 'games', 'endings'])
      await site.sql(`DELETE FROM ${table} WHERE match = $1`, number);
    await site.sql('DELETE FROM matches WHERE number = $1', number);
    expect(await findingOn(number)).toMatchObject({ code: 'logged-and-gone' });
  });

  test('finds a match that was rewritten and signed again before its first audit', async () => {
    const { number, events } = await loggedMatch();
    await forgeEvent(site, number, events.at(-1), { note: 'later' }, site.context.signer);
    expect(await findingOn(number)).toMatchObject({ code: 'not-as-logged' });
  });
});
