import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import fc from 'fast-check';
import { afterAll, afterEach, beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { createMatch, getMatchFile } from '../../../src/entry/client.js';
import { makeMove } from '../../../src/formats/game-line.js';
import { DEFAULT_ARCHIVE_PREFIX, makeShotFile, shotFileName } from '../../../src/formats/shot-file.js';
import { randomSequence } from '../../../src/game/dice/index.js';
import { CHAIN_START, linkTo } from '../../../src/game/record/chain.js';
import { Signer } from '../../../src/server/keys/signer.js';
import { buildArchive } from '../../../src/server/play/files/archive.js';
import { playJournal } from '../../support/match-files.js';
import { playOut, seatPlayers } from '../../support/players.js';
import {
  alterEvent,
  cancelledMatch,
  forgeEvent,
  playMatch,
  snapshot,
  startConsole,
  TOKEN,
  untilQuiet,
  upload,
} from './support.js';

let server, match, live, loaded, events, restore;
const eventOf = (type, index = 0) => events.filter((event) => event.type === type).at(index);
const findingOf = async (number = match.number) => (await server.audit(`?match=${number}`))[1].finding;
const untilLeaves = (count) =>
  vi.waitUntil(async () => (await server.sql('SELECT match FROM log_leaves')).length === count, 30_000);

beforeAll(async () => {
  server = await startConsole();
  const sixes = () => randomSequence(Array.from({ length: 60 }, () => [6, 6]));
  match = await playMatch(server, { dice: 'classic' });
  live = await playMatch(server, { dice: 'live' });
  loaded = await playMatch(server, { name: 'Lucky', dice: 'classic' }, { white: { sequenceFor: sixes } });
  await cancelledMatch(server);
  ({ events } = match.white.receipt());
  await untilQuiet(server);
  await untilLeaves(3);
  restore = await snapshot(server);
});
afterEach(() => restore());
afterAll(() => server.close());

test('honest matches are consistent, never proved, and the verdicts are stored', async () => {
  const lines = await server.audit();
  expect(lines.map(({ type, match, verdict }) => [type, match, verdict].join(' ').trim())).toEqual([
    'start',
    ...[4, 3, 2, 1].map((number) => `match ${number} consistent`),
    'end',
  ]);
  expect([lines[0].total, lines.at(-1)]).toEqual([4, { type: 'end', audited: 4, failed: 0, unaccounted: 0 }]);
  expect((await server.json('/matches?verdict=consistent')).matches).toHaveLength(4);
  expect((await server.audit('?dice=live')).at(-1).audited).toBe(1);
});

test('an audit ends with the match in hand when its admin leaves, and keeps its verdict', async () => {
  const { fairQueue } = server.context;
  await server.sql('DELETE FROM audits');
  const leaving = new AbortController();
  const checks = vi.spyOn(fairQueue, 'runOnThread').mockImplementationOnce(async (check, signal) => {
    leaving.abort();
    await once(signal, 'abort');
    return check();
  });
  onTestFinished(() => checks.mockRestore());
  const asked = fetch(`${server.url}/api/v1/admin/audit`, {
    method: 'POST',
    headers: { authorization: `Bearer ${TOKEN}` },
    signal: leaving.signal,
  });
  await expect(asked.then((answer) => answer.text())).rejects.toThrow('aborted');
  // The verdicts of a batch are stored together, so no other is to come.
  await expect.poll(() => server.sql('SELECT match FROM audits')).toEqual([{ match: 4 }]);
});

test.for(['POST /audit', 'GET /export', 'GET /dice?player=Ann'])(
  '%s blames the stop that cuts it off',
  async (route) => {
    const own = await startConsole();
    await cancelledMatch(own);
    const takeTurn = own.context.fairQueue.takeTurn.bind(own.context.fairQueue);
    let closing;
    vi.spyOn(own.context.fairQueue, 'takeTurn').mockImplementationOnce((...turn) => {
      closing = own.close();
      return takeTurn(...turn);
    });
    const [method, path] = route.split(' ');
    const answer = await own.request(path, method === 'POST' ? {} : undefined);
    expect([answer.status, (await answer.json()).error.message]).toEqual([
      503,
      'The server is shutting down.',
    ]);
    await closing;
  },
);

test('an inspection has the timeline, and files that download', async () => {
  const { timeline, files, report } = await server.json(`/matches/${match.id}`);
  const told = timeline.map(({ text }) => text).join('\n');
  for (const words of [
    'commits to',
    'picks offset',
    'offsets freeze',
    'downloads the archive',
    'disconnects',
  ])
    expect(told).toContain(words);
  expect(timeline.find(({ seq }) => seq === eventOf('played').seq).clocks).toEqual({
    white: 120_000,
    black: 120_000,
  });
  expect(report.missing.map(({ code }) => code)).toEqual(['receipt']);
  expect(files).toEqual([
    'match-1.log',
    'match-1.json',
    'match-1.mat',
    'password-1.txt',
    'nardgammon_game_1_dices.zip',
  ]);
  const bytesOf = async (name) =>
    new Uint8Array(await (await server.request(`/matches/1/files/${name}`)).arrayBuffer());
  expect(await bytesOf(files[4])).toEqual(match.white.archive(1).bytes);
  expect(new TextDecoder().decode(await bytesOf(files[0]))).toBe(
    await getMatchFile(server.url, match.id, 'log'),
  );
});

describe('the audit names what was changed in the database', () => {
  test('a move', async () => {
    const move = eventOf('played', 5);
    await alterEvent(server, 1, move, { steps: [[24, 1]] });
    const subject = `event ${move.seq}, a move of ${move.seat}`;
    expect(await findingOf()).toMatchObject({ code: 'broken-chain', seq: move.seq, game: 1, subject });
    expect((await server.json('/matches?verdict=failed')).matches).toMatchObject([
      { audit: { finding: { subject } } },
    ]);
    await restore();
    expect(await findingOf()).toBeNull();
  });

  test('an offset', async () => {
    const frozen = eventOf('offsets-frozen');
    await alterEvent(server, 1, frozen, {
      offsets: { ...frozen.offsets, white: (frozen.offsets.white % 6) + 1 },
    });
    expect(await findingOf()).toMatchObject({
      seq: frozen.seq,
      subject: `event ${frozen.seq}, the frozen offsets`,
    });
  });

  test('an archive', async () => {
    await server.sql(
      'UPDATE archives SET bytes = set_byte(bytes, 500, get_byte(bytes, 500) # 1) WHERE match = 1',
    );
    const { sha256 } = eventOf('archive-sealed');
    expect(await findingOf()).toMatchObject({
      code: 'row-differs',
      subject: 'the archive of game 1',
      expected: expect.stringContaining(sha256),
    });
  });

  test.for([
    ['DELETE FROM entries WHERE match = 1 AND seq = 30', 'missing-row', /^event 30$/],
    ['DELETE FROM entries WHERE match = 1 AND seq = 1', 'missing-row', /^event 1$/],
    ['DELETE FROM entries WHERE match = 1', 'missing-row', /^event 1$/],
    ['DELETE FROM entries WHERE match = 1 AND position > 40', 'missing-row', /^event \d+$/],
    [
      `DELETE FROM entries WHERE match = 1 AND body LIKE '%archive-downloaded%'`,
      'missing-row',
      /^entry \d+$/,
    ],
    [`UPDATE entries SET body = '{"seq' WHERE match = 1 AND seq = 30`, 'unreadable-row', /^event 30$/],
    [`UPDATE entries SET body = '"\\u0000"' WHERE match = 1 AND seq = 30`, 'unreadable-row', /^event 30$/],
    ['UPDATE entries SET seq = 300 WHERE match = 1 AND seq = 30', 'row-differs', /^event 300/],
    [
      `UPDATE entries SET head = NULL WHERE match = 1 AND body LIKE '%offsets-frozen%'`,
      'missing-signature',
      /frozen/,
    ],
    ['UPDATE entries SET head = NULL WHERE match = 1', 'missing-signature', /commitment/],
    ['DELETE FROM archives WHERE match = 1', 'missing-row', /archive of game 1/],
    [`UPDATE archives SET name = 'other.zip' WHERE match = 1`, 'row-differs', /archive of game 1/],
    [`UPDATE archives SET bytes = 'junk' WHERE match = 1`, /wrong-archive|row-differs/, /archive of game 1/],
    [`INSERT INTO archives VALUES (1, 2, 'x', 'x')`, 'extra-row', /archive of game 2/],
    ['UPDATE games SET id = 99 WHERE match = 1', 'row-differs', /number of game 1/],
    [`DELETE FROM sequences WHERE match = 1 AND seat = 'black'`, 'missing-row', /upload of black/],
    ['UPDATE matches SET white_score = 9 WHERE number = 1', 'row-differs', /"score"/],
    [`UPDATE matches SET black_name = 'Eve' WHERE number = 1`, 'row-differs', /"black"/],
    [`UPDATE matches SET variant = 'chess' WHERE number = 1`, 'row-differs', /"variant"/],
    [`UPDATE matches SET created_at = 'infinity' WHERE number = 1`, 'row-differs', /"createdAt"/],
    [`UPDATE matches SET state = 'over' WHERE number = 1`, 'row-differs', /"state"/],
  ])('%s', async ([statement, code, subject]) => {
    await server.sql(statement);
    const finding = await findingOf();
    expect([finding?.code, finding?.subject]).toEqual([
      expect.stringMatching(code),
      expect.stringMatching(subject),
    ]);
    // The pages of a damaged match still open.
    expect((await server.json('/matches/1')).match.audit.finding).toEqual(finding);
    expect((await server.json('/matches?verdict=failed')).matches[0].audit.finding).toEqual(finding);
  });

  test("the name of an event's field", async () => {
    const { seq } = events.find(({ type }) => type === 'thrown');
    await server.sql(
      `UPDATE entries SET body = replace(body, '"signature"', '"}ignature"') WHERE match = 1 AND seq = $1`,
      seq,
    );
    expect((await findingOf()).seq).toBe(seq);
  });

  test('any one character of any event', async () => {
    const places = fc.record({
      event: fc.constantFrom(...events),
      at: fc.nat(),
      letter: fc.constantFrom(...'0a"}'),
    });
    const isFound = async ({ event: { seq }, at, letter }) => {
      const [{ body }] = await server.sql('SELECT body FROM kept_entries WHERE match = 1 AND seq = $1', seq);
      const index = at % body.length;
      fc.pre(body[index] !== letter);
      const write = (text) =>
        server.sql('UPDATE entries SET body = $1 WHERE match = 1 AND seq = $2', text, seq);
      await write(body.slice(0, index) + letter + body.slice(index + 1));
      expect((await findingOf()).seq).toBe(seq);
      await write(body);
    };
    await fc.assert(fc.asyncProperty(places, isFound), { numRuns: 25 });
  });

  test.for([
    `UPDATE entries SET body = replace(body, 'white', 'black') WHERE match = 1 AND seq IS NULL`,
    'DELETE FROM entries WHERE match = 1 AND position = (SELECT max(position) FROM entries WHERE match = 1)',
    `UPDATE sequences SET sealed = 'x' WHERE match = 1`,
  ])('once a match has passed, also %s', async (statement) => {
    expect(await findingOf()).toBeNull();
    await server.sql(statement);
    expect((await findingOf()).code).toBe('changed-since-audit');
    expect((await findingOf()).code).toBe('changed-since-audit');
  });

  test('a history that is hashed afresh, and one signed with a key added to the table', async () => {
    // No player's signature covers the last event.
    const [ended, change] = [eventOf('match-ended'), { comment: 'rewritten' }];
    await forgeEvent(server, 1, ended, change);
    expect((await findingOf()).code).toBe('wrong-head');

    const forger = new Signer(randomBytes(32));
    await server.sql('INSERT INTO public_keys (id, public_key) VALUES ($1, $2)', forger.id, forger.publicKey);
    await forgeEvent(server, 1, ended, change, forger);
    expect(await findingOf()).toMatchObject({ code: 'foreign-key', actual: forger.id });
  });

  test('a deleted match: as a failure while any row of it is left, and then as a gap', async () => {
    await server.audit();
    for (const table of ['entries', 'games', 'archives', 'sequences'])
      await server.sql(`DELETE FROM ${table} WHERE match IN (2, 4)`);
    await server.sql('DELETE FROM matches WHERE number IN (2, 4)');
    const failures = async () =>
      (await server.audit()).flatMap(({ match, finding }) => (finding ? `${match} ${finding.code}` : []));
    expect(await failures()).toEqual(['4 deleted-match', '2 logged-and-gone']);
    expect((await server.json('/matches')).deleted).toEqual([4, 2]);
    await server.sql('DELETE FROM log_leaves WHERE match IN (2, 4)');
    expect(await failures()).toEqual(['4 deleted-match', '2 deleted-match']);
    expect((await server.json('/matches')).deleted).toEqual([4, 2]);
    expect((await server.json('/matches/2')).error.message).toMatch(/was deleted/);

    for (const table of ['audits', 'dice_tallies'])
      await server.sql(`DELETE FROM ${table} WHERE match IN (2, 4)`);
    expect((await server.audit()).filter(({ type }) => type === 'gap' || type === 'end')).toEqual([
      { type: 'gap', from: 4, to: 4 },
      { type: 'gap', from: 2, to: 2 },
      { type: 'end', audited: 2, failed: 0, unaccounted: 2 },
    ]);
  });
});

describe('a dispute', () => {
  const dispute = (files, match = undefined) => server.json('/disputes', { files, match });
  const receipt = () => upload('receipt.json', match.white.receipt());

  test('finds the match of a receipt, and proves it', async () => {
    for (const { white, number } of [match, live]) {
      const ruling = await dispute([upload('receipt.json', JSON.stringify(white.receipt(), null, 2))]);
      expect(ruling).toMatchObject({ answer: 'agrees', match: { number }, report: { verdict: 'proved' } });
    }
  });

  test("shows the line at which a player's log departs", async () => {
    const log = await getMatchFile(server.url, match.id, 'log');
    expect((await dispute([upload('mail.txt', `Hello,\r\n${log.replaceAll('"', '”')}`)])).answer).toBe(
      'agrees',
    );
    const line = log.split('\n').findIndex((text) => text.startsWith('4. ')) + 1;
    const edited = log.replace(/^(4\. \w+ )(\d)/m, (_, start, die) => `${start}${(die % 6) + 1}`);
    const { answer, finding } = await dispute([upload('match.log', edited)]);
    expect([answer, finding.subject]).toEqual([
      'files-depart',
      expect.stringContaining(`line ${line} of player/match.log`),
    ]);
  });

  test('does not blame the server for an edited receipt, nor the player for an edited row', async () => {
    const [edited, move] = [structuredClone(match.white.receipt()), eventOf('played', 2)];
    const [played, passed] = [`${move.seat} plays ${makeMove(move.steps)}`, `${move.seat} plays no move`];
    edited.events[move.seq - 1].steps = [];
    expect(await dispute([upload('r.json', edited)])).toMatchObject({
      answer: 'files-depart',
      finding: {
        seq: move.seq,
        expected: `${played} (server/match-1.json)`,
        actual: `${passed} (player/r.json)`,
      },
      difference: { server: { text: played }, player: { file: 'player/r.json', text: passed } },
    });
    expect((await server.json('/matches?match=1')).matches[0].audit.verdict).toBe('consistent');
    await alterEvent(server, 1, move, { steps: [] });
    expect(await dispute([receipt()])).toMatchObject({
      answer: 'record-damaged',
      finding: { seq: move.seq },
      difference: { server: { text: passed }, player: { text: played } },
    });
    expect((await server.json('/matches?match=1')).matches[0].audit.verdict).toBe('failed');
  });

  test('shows the field that differs, where the words for two events are the same', async () => {
    const [edited, thrown] = [structuredClone(match.white.receipt()), eventOf('thrown', 2)];
    edited.events[thrown.seq - 1].at += 1;
    const { difference } = await dispute([upload('r.json', edited)]);
    expect(difference.player.text).toBe(
      `${thrown.seat} rolls ${thrown.dice.join(':')}, {"at":${thrown.at + 1}}`,
    );
  });

  test('compares an archive alone with the stored one', async () => {
    const { name, bytes } = match.white.archive(1);
    const zip = (content, as = name) => [{ name: as, base64: Buffer.from(content).toString('base64') }];
    for (const as of [name, 'dice (1).zip'])
      expect(await dispute(zip(bytes, as))).toMatchObject({ answer: 'agrees', match: { number: 1 } });
    const locked = await buildArchive(
      shotFileName(DEFAULT_ARCHIVE_PREFIX, { match: 1, game: 1 }),
      makeShotFile({ white: randomSequence(), black: randomSequence() }),
      match.white.view.state.password,
    );
    expect(await dispute(zip(locked))).toMatchObject({
      answer: 'files-depart',
      finding: { code: 'wrong-archive' },
    });
    const other = loaded.white.archive(1);
    expect((await dispute(zip(other.bytes, other.name), '1')).error.code).toBe('malformed');
  });

  test('rules on a match that the server signed and no longer has, but not on one that it never signed', async () => {
    await server.sql('DELETE FROM matches WHERE number = 1');
    for (const number of [undefined, '1'])
      expect(await dispute([receipt()], number)).toMatchObject({
        answer: 'match-deleted',
        report: { verdict: 'proved' },
      });
    const stranger = new Signer(randomBytes(32));
    const real = match.white.receipt();
    const forgeries = [(head) => stranger.sign(head), (head) => ({ ...head, seq: head.seq + 1 })];
    for (const forge of forgeries) {
      const forged = upload('r.json', { ...real, heads: real.heads.map(forge) });
      expect((await dispute([forged])).error.code).toBe('not-found');
    }
  });

  test('catches a server that rewrote a match with its own key', async () => {
    const move = eventOf('played', 2);
    await forgeEvent(server, 1, move, { at: move.at, comment: 'rewritten' }, server.context.signer);
    expect((await findingOf()).code).toBe('forged-act');
    expect(await dispute([receipt()])).toMatchObject({
      answer: 'server-contradicted',
      finding: { seq: move.seq },
    });
  });

  test('checks a journal by itself', async () => {
    const { journal } = await playJournal();
    for (const number of [undefined, '1']) {
      const ruling = await dispute([upload('journal.txt', journal)], number);
      expect(ruling).toMatchObject({ answer: 'offline', finding: null, report: { verdict: 'consistent' } });
    }
  });

  test('gives no answer on files that settle nothing', async () => {
    const messageOf = async (...asked) => (await dispute(...asked)).error.message;
    expect(await messageOf([upload('note.txt', 'It was rigged!')], '1')).toMatch(/Nothing to compare/);
    const blank = upload('r.json', { ...match.white.receipt(), events: [], heads: [], games: [] });
    for (const number of [undefined, '1'])
      expect(await messageOf([blank], number)).toMatch(/Nothing to compare/);
    expect(await messageOf([{ name: 'r.json' }])).toMatch(/base64/);
    expect(await messageOf([upload('note.txt', 'It was rigged!')])).toMatch(/No match log/);
    expect(await messageOf([receipt()], '2')).toMatch(/different matches/);
    expect(await messageOf([receipt()], '99')).toMatch(/no match 99/);
  });
});

describe('dice statistics', () => {
  test("count each audited throw once, and a player's own only", async () => {
    const thrown = (...matches) =>
      matches.flatMap(({ white }) => white.receipt().events).filter(({ type }) => type === 'thrown');
    const outcomes = (throws) =>
      Array.from({ length: 36 }, (_, n) => throws.filter(({ dice: [a, b] }) => a * 6 + b - 7 === n).length);
    expect((await server.json('/dice')).statistics.throws).toBe(0);
    await server.audit();
    await server.audit();

    const site = await server.json('/dice');
    expect(site.statistics.outcomes.observed).toEqual(outcomes(thrown(match, live, loaded)));
    expect(site).toMatchObject({ matches: 4, uploadsTested: 4 });
    const lucky = await server.json('/dice?player=LUCKY');
    expect(lucky.statistics.outcomes.observed).toEqual(
      outcomes(thrown(loaded).filter(({ seat }) => seat === 'white')),
    );
    expect((await server.json('/dice?player=Bob')).improbable).toEqual([]);
  });

  test('lose a match that fails a later audit, until it is put right', async () => {
    await server.audit();
    const whole = await server.json('/dice');
    await server.sql(`UPDATE matches SET white_score = 9 WHERE number = 3`);
    await findingOf(3);
    const own = loaded.white.receipt().events.filter(({ type }) => type === 'thrown').length;
    for (const query of ['', '?state=ended'])
      expect(await server.json(`/dice${query}`)).toMatchObject({
        matches: 3,
        improbable: [],
        statistics: { throws: whole.statistics.throws - own },
      });
    await server.sql(
      'UPDATE matches SET white_score = (SELECT white_score FROM kept_matches WHERE number = 3) WHERE number = 3',
    );
    await findingOf(3);
    // Sums of fractions depend on their order in the last digit.
    const rounded = (survey) =>
      JSON.stringify(survey, (_, value) => (Number.isFinite(value) ? value.toPrecision(9) : value));
    expect(rounded(await server.json('/dice'))).toBe(rounded(whole));
  });

  test('of the whole site are the sum of all tallies, however far apart their numbers', async () => {
    await server.audit();
    const numbers = [63, 64, 4095, 4096, 262_143, 262_144, 2 ** 31 - 1];
    await server.sql(
      `INSERT INTO dice_tallies SELECT n, seat, outcomes, streaks, expected_streaks, uploads
       FROM dice_tallies, unnest($1::int[]) AS n WHERE match = 1`,
      numbers,
    );
    for (const number of numbers) await server.sql('SELECT FROM recount_dice($1::int[])', [number]);
    const [{ throws }] = await server.sql(
      'SELECT sum(n)::int AS throws FROM dice_tallies, unnest(outcomes) AS n',
    );
    expect(await server.json('/dice')).toMatchObject({ matches: 4 + numbers.length, statistics: { throws } });
  });

  test('list a loaded upload, and not one that is improbable only by itself', async () => {
    await server.audit();
    await server.sql(
      `INSERT INTO suspects VALUES (1, 1, 'black', 0.005, 'faces', 10) ON CONFLICT DO NOTHING`,
    );
    const { improbable } = await server.json('/dice');
    expect(improbable).toMatchObject([{ match: loaded.number, game: 1, seat: 'white', player: 'Lucky' }]);
    expect(improbable[0].adjustedPValue / improbable[0].pValue).toBeCloseTo(4);
  });
});

// These two come last, because their matches take numbers.
test('a match is consistent at every moment of its play @soak', async () => {
  const players = await seatPlayers(server.url, { length: 2 });
  const playing = playOut(players, 3, { doubles: 0.3 });
  do expect(await findingOf(players.tickets.white.number)).toBeNull();
  while (players.white.view.state.stage !== 'ended');
  await playing;
  players.close();
  await untilQuiet(server);
  // A leaf that came after the tables were put back would stand for a deleted match.
  await untilLeaves(4);
});

test('a row that breaks a check fails its own match only', async () => {
  const { number } = await createMatch(server.url, { name: 'Ann', variant: 'backgammon', length: 1 });
  const [{ body }] = await server.sql('SELECT body FROM entries WHERE match = $1', number);
  const { hash: _, ...created } = JSON.parse(body);
  const { json } = linkTo(CHAIN_START, { ...created, at: Number.MAX_SAFE_INTEGER });
  await server.sql('UPDATE entries SET body = $1 WHERE match = $2', json, number);
  const lines = await server.audit();
  expect(lines[1]).toMatchObject({ match: number, finding: { code: 'unverifiable' } });
  expect(lines.at(-1)).toMatchObject({ audited: 5, failed: 1 });
});
