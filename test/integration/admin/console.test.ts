import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { createMatch } from '../../../src/entry/client.js';
import { randomSequence } from '../../../src/game/dice/index.js';
import { seatPlayers, startGame } from '../../support/players.js';
import { runCli } from '../../support/processes.js';
import { Visitor } from '../accounts/support.js';
import { cancelledMatch, startConsole, TOKEN, upload } from './support.js';

let server;
const folder = mkdtempSync(join(tmpdir(), 'fairgammon-admin-'));
const FORMULAS = ['=1+1', '+1', '-1', '@A1', 'a;=1+1', 'say "a", b'];
const numbersOf = async (query) =>
  (await server.json(`/matches?${query}`)).matches.map(({ number }) => number);

beforeAll(async () => {
  server = await startConsole({ TRUST_PROXY: 'loopback' });
  await cancelledMatch(server, { name: 'Пётр', variant: 'long-nardy', dice: 'mixed' });
  await createMatch(server.url, { name: 'Ann_%', variant: 'backgammon', length: 1, dice: 'live' });
  await server.sql(`UPDATE matches SET created_at = '2020-02-29T23:59:59.999Z' WHERE number = 2`);
  // Far apart, so that a page has to be gathered from several windows.
  await server.sql(`SELECT setval('matches_number_seq', 25000), setval('games_id_seq', 700)`);
  (await seatPlayers(server.url, { name: 'Bob' })).close();
  await server.audit('?match=1');
});
afterAll(async () => {
  await server.close();
  rmSync(folder, { recursive: true });
});

describe('search', () => {
  test.for([
    ['', [25001, 2, 1]],
    ['match=2', [2]],
    ['game=701', [25001]],
    ['game=701&match=1', []],
    ['game=5', []],
    ['player=ПЕТР', [1]],
    ['player=%20bob%20', [25001]],
    ['player=ann_%25', [2]],
    ['player=%25', []],
    [`player=' OR 1=1 --`, []],
    ['to=2020-02-29', [2]],
    ['from=2020-03-01', [25001, 1]],
    ['variant=long-nardy', [1]],
    ['dice=live', [2]],
    ['state=playing', [25001]],
    ['verdict=consistent', [1]],
    ['verdict=unaudited&variant=backgammon', [25001, 2]],
  ])('?%s', async ([query, numbers]) => expect(await numbersOf(query)).toEqual(numbers));

  test('pages follow each other to the end', async () => {
    expect(await server.json('/matches?limit=2')).toMatchObject({ matches: { length: 2 }, next: 2 });
    expect(await server.json('/matches?limit=1&before=2')).toMatchObject({
      matches: [{ number: 1 }],
      next: null,
    });
  });

  test('a name is found by any of its words, and without accents', async () => {
    const names = ['José García-Müller', 'Łukasz Bob', 'Андрей Ёлкин'];
    const numbers = [];
    for (const name of names)
      numbers.push((await createMatch(server.url, { name, variant: 'backgammon', length: 1 })).number);
    const typings = [
      ['garcia', 'MULLER jose', 'jose garcia-muller', 'Mu\u0308ller'],
      ['lukasz'],
      ['елкин', 'АНДРЕЙ'],
    ];
    for (const [index, typed] of typings.entries())
      for (const words of typed)
        expect([words, await numbersOf(`player=${words}`)]).toEqual([words, [numbers[index]]]);
    // Somebody is called just that, and is not mixed up with the other.
    expect(await server.json('/matches?player=bob')).toMatchObject({
      matches: [{ number: 25001 }],
      similarNames: ['Łukasz Bob'],
    });
  });

  test('a name that is not whole gets suggestions', async () => {
    expect((await server.json('/matches?player=пе')).similarNames).toEqual(['Пётр']);
  });

  test.for([
    'match=x',
    'match=3000000000',
    'from=31.12.2026',
    'to=0000-01-01',
    'limit=201',
    'plyer=Ann',
    'player=%00',
  ])('?%s is refused by name', async (query) => {
    const { error } = await server.json(`/matches?${query}`);
    expect(error).toMatchObject({ code: 'malformed', message: expect.stringContaining(query.split('=')[0]) });
  });
});

test('an export keeps names as text', async () => {
  for (const name of FORMULAS)
    await createMatch(server.url, { name, variant: 'long-nardy', length: 1, dice: 'live' });
  const exported = async (format) =>
    Buffer.from(
      await (await server.request(`/export?variant=long-nardy&format=${format}`)).arrayBuffer(),
    ).toString();
  const csv = await exported('csv');
  expect(csv).toMatch(/^\ufeffnumber,id,.*\r\n(.*\r\n){7}$/);
  for (const cell of [
    `"'=1+1"`,
    `"'+1"`,
    `"'-1"`,
    `"'@A1"`,
    '"a;=1+1"',
    '"say ""a"", b"',
    '"Пётр"',
    '"consistent"',
  ])
    expect(csv).toContain(`,${cell},`);
  const names = (await exported('jsonl'))
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line).white.name);
  expect(names).toEqual(['Пётр', ...FORMULAS].toReversed());
});

test('a running match shows no secret; an abort reaches both players and the verdict', async () => {
  const sequences = { white: randomSequence(), black: randomSequence() };
  const players = await seatPlayers(
    server.url,
    {},
    {
      white: { sequenceFor: () => sequences.white },
      black: { sequenceFor: () => sequences.black },
    },
  );
  await startGame(players);
  const { number } = players.tickets.white;
  const path = `/matches/${number}`;
  const running = await server.json(path);
  expect(running).toMatchObject({
    match: { audit: { verdict: 'consistent' } },
    files: [expect.stringMatching(/zip$/)],
  });

  const seen = [];
  const lookEverywhere = async () => {
    const files = [...running.files, `password-${number}.txt`, `match-${number}.json`, `match-${number}.log`];
    const paths = [
      path,
      '/matches',
      '/dice',
      '/export',
      '/access-log',
      ...files.map((name) => `${path}/files/${name}`),
    ];
    for (const address of paths) seen.push(await (await server.request(address)).text());
    seen.push(JSON.stringify(await server.audit()));
  };
  await lookEverywhere();
  const own = upload(
    'raw.txt',
    `Player1 (white):\t${sequences.white}\nPlayer2 (black):\t${sequences.black}\n`,
  );
  expect((await server.json('/disputes', { match: `${number}`, files: [own] })).error.code).toBe(
    'match-running',
  );
  expect((await server.json(`/dice?match=${number}`)).matches).toBe(0);
  // Nor does it help to mark the match as ended in the database.
  await server.sql(`UPDATE matches SET state = 'ended' WHERE number = $1`, number);
  await lookEverywhere();
  await server.sql(`UPDATE matches SET state = 'playing' WHERE number = $1`, number);

  expect((await server.request(`${path}/abort`, { reason: ' ' })).status).toBe(400);
  expect(await server.json(`${path}/abort`, { reason: 'Shared account' })).toMatchObject({
    endReason: 'aborted',
  });
  const views = await Promise.all([players.white.finished(), players.black.finished()]);
  players.close();
  expect(views.map(({ state }) => state.abortReason)).toEqual(['Shared account', 'Shared account']);
  expect((await server.json(`${path}/abort`, { reason: 'Again' })).error.code).toBe('match-over');

  const ended = await server.json(path);
  expect(ended.match.audit.verdict).toBe('consistent');
  expect(ended.report.warnings[0].text).toContain('Shared account');
  for (const secret of [
    views[0].state.password,
    sequences.white.slice(400, 440),
    sequences.black.slice(400, 440),
  ]) {
    expect(seen.join('\n')).not.toContain(secret);
    expect(JSON.stringify(ended)).toContain(secret);
  }
});

test('an abort ends a running match whose rows are damaged, and says what is wrong with them', async () => {
  const { number } = await createMatch(server.url, { name: 'Ann', variant: 'backgammon', length: 1 });
  server.context.rooms.evictIdle(Number.POSITIVE_INFINITY);
  await server.sql(`UPDATE entries SET body = '{"seq' WHERE match = $1`, number);
  expect(await server.json(`/matches/${number}/abort`, { reason: 'Damaged' })).toMatchObject({
    state: 'ended',
    endReason: 'aborted',
    audit: { finding: { code: 'unreadable-row', seq: 1 } },
  });
  expect((await server.json(`/matches/${number}/abort`, { reason: 'Again' })).error.code).toBe('match-over');
  for (const name of (await server.json(`/matches/${number}`)).files)
    expect([name, (await server.request(`/matches/${number}/files/${name}`)).status]).toEqual([name, 404]);
});

describe('fairgammon admin', () => {
  const admin = (...args) => runCli(folder, ['admin', ...args, '--url', server.url], { ADMIN_TOKEN: TOKEN });

  test('find, inspect, dispute and export', async () => {
    const found = await admin('find', '--player', 'петр', '--json');
    expect(JSON.parse(found.stdout).matches).toMatchObject([{ number: 1 }]);
    expect((await admin('inspect', '1', '--out', 'one')).stdout).toMatch(/Verdict: consistent/);
    expect(readdirSync(join(folder, 'one'))).toEqual(['match-1.json', 'match-1.log', 'password-1.txt']);
    expect((await admin('dispute', 'one')).stdout).toMatch(/agree with the server/);
    await admin('export', '--match', '1', '--out', 'one.csv');
    expect(readFileSync(join(folder, 'one.csv'), 'utf8')).toContain('"Пётр"');
  });

  test('audit exits with 1 on a failure, and with 2 when it could not be done', async () => {
    expect((await admin('audit', '--match', '1')).status).toBe(0);
    const { status, stdout } = await admin('audit', '--json');
    // The date of match 2 was changed for the search.
    expect([status, JSON.parse(stdout)]).toMatchObject([
      1,
      { failed: 2, failures: [{ finding: { seq: 1 } }, { match: 2 }], gaps: [{ from: 3, to: 25000 }] },
    ]);
    writeFileSync(join(folder, 'kept.csv'), 'kept');
    const refused = await admin('export', '--out', 'kept.csv', '--token', 'wrong');
    expect([refused.status, refused.stderr]).toEqual([2, "fairgammon: That is not an admin's token.\n"]);
    expect(readFileSync(join(folder, 'kept.csv'), 'utf8')).toBe('kept');
  });
});

// Last, because it uses up this address's wrong tokens.
describe('access', () => {
  test('each look and act is logged by name, and the log cannot be changed', async () => {
    const { entries } = await server.json('/access-log?limit=200');
    expect(entries[0]).toMatchObject({ admin: 'ada', address: '127.0.0.1', action: 'read-access-log' });
    expect(new Set(entries.map(({ action }) => action))).toEqual(
      new Set([
        'search',
        'inspect',
        'download',
        'abort',
        'dispute',
        'audit',
        'export',
        'dice',
        'read-access-log',
      ]),
    );
    expect(entries.find(({ action }) => action === 'abort').detail).toContain('"reason":"Again"');
    expect(JSON.stringify(entries)).not.toContain('base64');
    for (const statement of [
      `UPDATE access_log SET admin = 'x'`,
      'DELETE FROM access_log',
      'TRUNCATE access_log',
      'DELETE FROM access_outcomes',
    ])
      await expect(server.sql(statement)).rejects.toThrow(/append-only/);
  });

  test('an entry has what was acted on and how it ended, and can be found by them', async () => {
    const { id } = (await server.json('/matches?match=1')).matches[0];
    await server.request(`/matches/${id}?match=2`);
    await server.request('/matches/1/abort?match=2&reason=Decoy', { reason: 'Late', match: 2 });
    await server.request('/disputes?match=2', { event: 7, files: [upload('note.txt', 'Rigged!')] });
    const found = async (query) => (await server.json(`/access-log?${query}`)).entries;
    expect(await found('limit=4')).toMatchObject([
      { action: 'read-access-log', outcome: null },
      { detail: '{"event":7,"files":[{"name":"note.txt"}]}', match: null, outcome: 'malformed' },
      { detail: '{"reason":"Late","match":"1"}', match: 1, outcome: 'match-over' },
      { detail: `{"match":"${id}"}`, match: 1, outcome: 'done' },
    ]);
    expect(await found('match=1&outcome=refused&admin=ada')).toMatchObject([{ action: 'abort' }]);
    expect(await found('action=export&outcome=done&limit=1')).toMatchObject([{ action: 'export' }]);
    for (const query of ['admin=bob', 'to=2020-01-01', 'outcome=cut-off'])
      expect(await found(query)).toEqual([]);
  });

  test("every route refuses a missing token and a player's token", async () => {
    const { token } = await createMatch(server.url, { name: 'Ann', variant: 'backgammon', length: 1 });
    const { paths } = await (await fetch(`${server.url}/docs/json`)).json();
    const routes = Object.entries(paths).filter(([path]) => path.includes('/admin'));
    expect(routes.length).toBeGreaterThanOrEqual(10);
    for (const [path, { post }] of routes) {
      const address = path.replace('/api/v1/admin', '').replace(/\{\w+\}/g, '1');
      // There are more routes than one address may send wrong tokens, so each is asked from another.
      const visitor = new Visitor(server.url);
      for (const headers of [{}, { authorization: `Bearer ${token}` }]) {
        const route = `${post ? 'POST' : 'GET'} /admin${address}`;
        expect([route, (await visitor.send(route, post && {}, headers)).status]).toEqual([route, 401]);
      }
    }
  });

  test('after too many wrong tokens, even the right one has to wait', async () => {
    const guesses = await Promise.all(
      Array.from({ length: 30 }, (_, n) => server.request('/me', undefined, `guess-${n}`)),
    );
    // Of the 20 that a minute allows, earlier tests may have used some.
    expect(guesses.filter(({ status }) => status === 429).length).toBeGreaterThanOrEqual(10);
    const right = await server.request('/me');
    expect([right.status, right.headers.has('retry-after')]).toEqual([429, true]);
  });
});
