import { mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { CHECK_IN_MS, signedName, versionOf } from '../../../src/api/tournaments.js';
import { makeTournamentText } from '../../../src/cli/verify-tournament.js';
import { MatchClient, memoryStore } from '../../../src/entry/client.js';
import { checkTournament, shelfInZip, TournamentClient } from '../../../src/entry/tournaments.js';
import { commitmentTo, makeDraw } from '../../../src/game/tournament/draw.js';
import { chained, PendingEvents } from '../../../src/game/tournament/pending-events.js';
import { drawAlarm, see } from '../../../src/sdk/tournament-witness.js';
import { Records } from '../../../src/server/tournaments/records.js';
import { entriesOf } from '../../../src/verify/input/archive.js';
import { ManualClock } from '../../support/clock.js';
import { playOut, startGame } from '../../support/players.js';
import { runCli } from '../../support/processes.js';
import { startTestServer } from '../../support/server.js';
import { seededSequence } from '../../support/simulation.js';
import { admin, beat, SETTINGS, signUp, Visitor } from '../accounts/support.js';
import { fetchFile, pack, randomHex, unpack } from './support.js';

const TERMS = {
  name: 'Evening',
  format: 'knockout',
  variant: 'backgammon',
  lengths: [1, 3],
  dice: 'live',
  breakSeconds: 0,
  waitMinutes: 1,
};
const clock = new ManualClock();
let server, url, organiser, access;

beforeAll(async () => {
  server = await startTestServer(
    { ...SETTINGS, REQUESTS_PER_MINUTE: '100000', AUDIT_SECONDS: '0' },
    { clock },
  );
  ({ url } = server);
  organiser = await signUp(url, 'Olga');
  await admin(url)(`POST /members/${organiser.me.number}`, { organiser: true, reason: 'runs the club' });
  access = { server: url, memberToken: (await organiser.program()).token };
});
afterAll(() => server.close());

async function pass(ms = 2000) {
  for (const step of [1000, ms - 1000]) {
    await clock.advance(step);
    await server.context.followers.idle();
    await server.context.jobs.idle();
  }
}

/** A tournament whose guests have entered, and the organiser's side of it. */
async function gather(names, terms = {}) {
  const desk = await TournamentClient.create(access, { ...TERMS, ...terms });
  const tokens = names.map(randomHex);
  const guests = seatsOf(desk, tokens);
  for (const [index, name] of names.entries()) await guests.hall.enter({ name, token: tokens[index] });
  return guests;
}

/** The guests' side, from a client that has seen nothing yet. */
function seatsOf(desk, tokens) {
  const hall = new TournamentClient({ server: url }, desk.id);
  const seated = [];
  const attend = (entrant, more = {}) =>
    hall.attend({ token: tokens[entrant - 1], randomness: randomHex(), ...more });
  const fixture = async (id) => (await hall.view()).fixtures.find((one) => one.id === id);
  const sit = async (id, ofWhite = {}) => {
    const pair = await fixture(id);
    await attend(pair.white);
    const seats = [(await attend(pair.black)).next, (await attend(pair.white)).next];
    const [black, white] = await Promise.all(
      seats.map(({ match, token, agreed, seat }) =>
        MatchClient.connect({
          server: url,
          store: memoryStore(),
          id: match,
          token,
          agreed,
          ...(seat === 'white' && ofWhite),
        }),
      ),
    );
    onTestFinished(() => [white, black].forEach((client) => void client.close()));
    seated.push(white);
    return { white, black };
  };
  const start = async () => {
    await desk.openCheckIn();
    for (const index of tokens.keys()) await attend(index + 1);
    await desk.start();
  };
  const resign = async (id, ofWhite?) => {
    const table = await sit(id, ofWhite);
    await startGame(table);
    await table.black.resignMatch();
    await pass();
  };
  return { seated, desk, hall, tokens, attend, fixture, sit, start, resign };
}

test('only an allowed member creates one, and only its organiser runs it', async () => {
  const [nobody, other] = [new Visitor(url), await signUp(url, 'Other')];
  const { id } = await TournamentClient.create(access, TERMS);
  const body = { type: 'cancelled', reason: 'x', text: 'Ann' };
  for (const [visitor, code] of [
    [nobody, 'unauthorized'],
    [other, 'forbidden'],
  ]) {
    await expect(visitor.ask('POST /tournaments', TERMS)).rejects.toThrow(code);
    for (const route of ['names', 'check-in', 'start', 'acts'])
      await expect(visitor.ask(`POST /tournaments/${id}/${route}`, body)).rejects.toThrow(code);
  }
  await expect(TournamentClient.create(access, { ...TERMS, rated: true, dice: 'classic' })).rejects.toThrow(
    'not classic',
  );
  await expect(organiser.ask(`POST /tournaments/${id}/acts`, { type: 'paused' })).rejects.toThrow('reason');
});

test('a listed name is taken once, a rated one takes no guest, and a set time opens the check-in and makes the draw', async () => {
  const { desk, hall, attend, tokens } = await gather(['Ann', 'Bob', 'Late'], {
    startsAt: clock.now() + CHECK_IN_MS + 5000,
    format: 'round-robin',
    roundMinutes: 30,
  });
  expect(
    await organiser.ask(`POST /tournaments/${desk.id}/names`, { text: 'Name\nANN\nВера\nAbsent' }),
  ).toEqual({ added: ['Вера', 'Absent'], repeated: ['ANN'], ignored: [] });
  tokens.push(randomHex());
  for (const _twice of [1, 2]) await hall.enter({ name: 'вера', token: tokens[3] });
  await expect(hall.enter({ name: 'Вера', token: randomHex() })).rejects.toThrow('already entered');
  await expect(
    (await gather([], { rated: true })).hall.enter({ name: 'Ann', token: randomHex() }),
  ).rejects.toThrow('Only members');
  await pass(6000);
  for (const entrant of [1, 2, 4]) await attend(entrant);
  expect((await hall.view()).stage).toBe('check-in');
  clock.skip(CHECK_IN_MS);
  await pass();
  const { drawn, fixtures } = await hall.view();
  expect(drawn.order.toSorted()).toEqual([1, 2, 4]);
  await expect(hall.enter({ name: 'Later', token: randomHex() })).rejects.toThrow('closed');
  const first = fixtures.find(({ call }) => call);
  await desk.act({ type: 'overruled', fixture: first.id, winner: first.white, reason: 'agreed' });
  const second = (await hall.view()).fixtures.find(({ call, round }) => call && round === 2);
  expect(second.call.opensAt - first.call.opensAt).toBe(30 * 60_000);
  await desk.act({ type: 'cancelled', reason: 'done' });
});

test('coming and going uses up no places, and a number that is passed on leaves its old token behind', async () => {
  const { desk, hall, attend, tokens } = await gather(['Ann', 'Bob']);
  for (const _again of [1, 2, 3]) {
    await hall.leave(tokens[0]);
    await hall.enter({ name: 'Ann', token: tokens[0] });
  }
  expect((await desk.view()).entrants).toHaveLength(2);

  const names = Array.from({ length: 254 }, (_, index) => `Player ${index}`);
  await organiser.ask(`POST /tournaments/${desk.id}/names`, { names });
  await hall.leave(tokens[1]);
  tokens.push(randomHex());
  await hall.enter({ name: 'Cid', token: tokens[2] });
  expect([(await attend(2)).entrant, (await attend(3)).entrant]).toEqual([null, 2]);
  const text = `${names.join('\n')}\n${'Z\n'.repeat(40_000)}`;
  await expect(organiser.ask(`POST /tournaments/${desk.id}/names`, { text })).rejects.toThrow('1000 lines');
  await desk.act({ type: 'cancelled', reason: 'done' });
});

test("the organiser hands a guest's place back in sight of all, and the old token loses it", async () => {
  const { desk, attend, start, tokens } = await gather(['Ann', 'Bob', 'Cid', 'Dan']);
  await start();
  const { fixture } = (await attend(1)).next;
  const handed = { entrant: 1, token: randomHex(), reason: 'new phone' };
  const route = `POST /tournaments/${desk.id}/places`;
  await expect(new Visitor(url).ask(route, handed)).rejects.toThrow('unauthorized');
  for (const _twice of [1, 2]) await organiser.ask(route, handed);
  expect((await attend(1)).entrant).toBeNull();
  tokens[0] = handed.token;
  expect(await attend(1)).toMatchObject({ entrant: 1, next: { fixture } });
  expect((await desk.view()).acts).toMatchObject([{ type: 'handed-back', entrant: 1, reason: 'new phone' }]);
  await desk.act({ type: 'cancelled', reason: 'done' });
  const download = await shelfInZip('zip', await fetchFile(url, desk.id, 'evidence.zip'));
  expect(await checkTournament(download)).toMatchObject({
    failure: null,
    acts: [{ type: 'handed-back' }, {}],
  });
});

test('a pause takes back waiting matches, an extension moves a deadline, and an aborted match is called again', async () => {
  const { desk, attend, fixture, sit, start } = await gather(['Ann', 'Bob', 'Cid', 'Dan']);
  await start();
  const playing = await sit('R1-1');
  await expect(desk.act({ type: 'overruled', fixture: 'R1-1', winner: null, reason: 'x' })).rejects.toThrow(
    'being played',
  );
  await desk.act({ type: 'paused', reason: 'pizza' });
  expect((await fixture('R1-2')).call).toBeUndefined();
  await desk.act({ type: 'resumed', reason: 'eaten' });
  await desk.act({ type: 'extended', fixture: 'R1-2', minutes: 1, reason: 'on his way' });
  const { white } = await fixture('R1-2');
  await attend(white);
  await pass(70_000);
  expect((await fixture('R1-2')).winner).toBeUndefined();
  await admin(url)(`POST /matches/${playing.white.view.state.terms.number}/abort`, { reason: 'a fault' });
  await pass();
  expect(await fixture('R1-1')).toMatchObject({ call: { match: null, how: null } });
  await pass(65_000);
  expect([await fixture('R1-1'), await fixture('R1-2')]).toMatchObject([
    { winner: null, call: { how: 'no-show' } },
    { winner: white, call: { how: 'walkover' } },
  ]);
  expect((await desk.view()).standings[0]).toMatchObject({ place: 1, entrant: white });
  const report = await checkTournament(
    await shelfInZip('zip', await fetchFile(url, desk.id, 'evidence.zip')),
  );
  expect([report.failure, report.remarks.map(({ code }) => code)]).toEqual([
    null,
    ['void', 'walkover', 'walkover'],
  ]);
});

test('a round too large for one step is called whole, also after a step has failed', async () => {
  const names = Array.from({ length: 20 }, (_, index) => `Player ${index}`);
  const { desk, start } = await gather(names, { format: 'swiss' });
  const called = async () => (await desk.view()).fixtures.filter(({ call }) => call).length;
  await start();
  expect(await called()).toBe(10);

  await desk.act({ type: 'paused', reason: 'pizza' });
  const { read } = Records.prototype;
  const failing = vi.spyOn(Records.prototype, 'read').mockImplementation(async function (id) {
    const state = await read.call(this, id);
    if (state.calls.size > 0) throw new Error('died');
    return state;
  });
  onTestFinished(() => failing.mockRestore());
  await expect(desk.act({ type: 'resumed', reason: 'eaten' })).rejects.toThrow();
  failing.mockRestore();
  expect(await called()).toBe(8);
  await expect.poll(() => pass().then(called)).toBe(10);
  await desk.act({ type: 'cancelled', reason: 'Enough' });
  // After so many results their followers rest, which would make the next test's results late.
  await pass(15_000);
});

test('the deadline that is shown holds, through a repeat, an outage and a pause', async () => {
  const { desk, fixture, start } = await gather(['Ann', 'Bob', 'Cid']);
  await start();
  const shown = async () => (await fixture('R1-2')).call.deadline;
  const first = await shown();
  clock.skip(20_000);
  await pass(5000);
  const afterOutage = await shown();
  expect(afterOutage - first).toBeGreaterThanOrEqual(20_000);
  const extension = { type: 'extended', fixture: 'R1-2', minutes: 5, reason: 'on his way' };
  await Promise.all([desk.act(extension), desk.act(extension)]);
  const until = afterOutage + 300_000;
  await desk.act({ ...extension, until });
  expect(await shown()).toBe(until);
  for (const type of ['paused', 'resumed']) await desk.act({ type, reason: 'pizza' });
  expect(await shown()).toBe(until);
  await expect(desk.act({ ...extension, until: until - 1 })).rejects.toThrow('later than');
  await desk.act({ type: 'cancelled', reason: 'done' });
});

test('named seeds are public and fixed before check-in, and a draw leaves out only those whom the organiser saw', async () => {
  const { desk, hall, attend } = await gather(['Ann', 'Bob', 'Cid', 'Dan', 'Eva']);
  await expect(desk.seed([4, 4])).rejects.toThrow('not in the tournament');
  await desk.seed([4, 5, 2]);
  expect((await hall.view()).seeds).toEqual([4, 5, 2]);
  await desk.openCheckIn();
  await expect(desk.seed([1])).rejects.toThrow('cannot be changed');
  for (const entrant of [1, 2, 3, 4]) await attend(entrant);
  await expect(desk.start([])).rejects.toThrow('left out');
  await desk.start([5]);
  expect((await attend(1)).hasOwnRandomness).toBe(true);
  expect((await hall.view()).drawn).toMatchObject({ seeds: [4, 2], order: { 0: 4, 1: 2, length: 4 } });
  await desk.act({ type: 'cancelled', reason: 'done' });
});

test('members are seeded by the rating with which they entered, and a device sees if that is changed', async () => {
  const members = [await signUp(url, 'Weaker'), await signUp(url, 'Stronger')];
  await beat(members[1], members[0]);
  await pass();
  const { desk, hall, attend } = await gather(['Ann', 'Bob', 'Cid'], { seedsByRating: 1 });
  for (const member of members) await member.ask(`POST /tournaments/${desk.id}/entries`, {});
  const before = await hall.view();
  expect([before.seeds, before.entrants[4].rating > 1500]).toEqual([[5], true]);
  await desk.openCheckIn();
  for (const member of members)
    await member.ask(`POST /tournaments/${desk.id}/attend`, { randomness: randomHex() });
  for (const entrant of [1, 2, 3]) await attend(entrant);
  const seen = see({}, await hall.view());
  await desk.start();
  const view = await hall.view();
  expect([view.drawn.order[0], drawAlarm(see(seen, view), view)]).toEqual([5, undefined]);

  view.entrants[3].rating = 2000;
  const closed = view.entrants.map(({ number, randomness }) => ({ entrant: number, randomness }));
  view.drawn = makeDraw(view.drawn.secret, closed, [4]);
  expect(drawAlarm(see(seen, view), view)).toBe('changed-seeds');
  await desk.act({ type: 'cancelled', reason: 'done' });
});

const receiptOf = (client, index) => ({
  name: `mine-${index}.json`,
  bytes: Buffer.from(JSON.stringify(client.receipt())),
});

/** Until it is undone, the server stores another event than the one that it should. */
function bend(type, change) {
  const { add } = PendingEvents.prototype;
  const spy = vi.spyOn(PendingEvents.prototype, 'add').mockImplementation(function (body) {
    add.call(this, body.type === type ? change(body) : body);
  });
  onTestFinished(() => spy.mockRestore());
}

const asVersion1 = ({ seed: _seed, version: _version, ...body }) => body;

describe('a device', () => {
  test.each([
    [
      'replaces its randomness',
      'checked-in',
      (body) => ({ ...body, randomness: randomHex() }),
      'out of the draw',
    ],
    ['draws as version 1 did', 'drawn', asVersion1, 'could change it afterwards'],
  ])('raises an alarm when the server %s', async (_lie, type, change, message) => {
    const { attend, start } = await gather(['Ann', 'Bob', 'Cid']);
    bend(type, change);
    await start();
    await expect(attend(1)).rejects.toMatchObject({
      code: 'alarm',
      message: expect.stringContaining(message),
    });
  });

  test('that comes second raises none, and says that the randomness is not its own', async () => {
    const { desk, attend, tokens } = await gather(['Ann', 'Bob', 'Cid']);
    await desk.openCheckIn();
    for (const entrant of [1, 2, 3]) await attend(entrant);
    const second = new TournamentClient({ server: url }, desk.id);
    const again = () => second.attend({ token: tokens[0], randomness: randomHex() });
    await again();
    await desk.start();
    expect([(await attend(1)).hasOwnRandomness, (await again()).hasOwnRandomness]).toEqual([true, false]);
  });

  test('holds its match to the terms that it entered for', async () => {
    const { attend, fixture, start } = await gather(['Ann', 'Bob', 'Cid', 'Dan']);
    await start();
    await server.context.database.prisma.pairing.updateMany({
      where: { state: 'waiting' },
      data: { length: 7 },
    });
    const { white, black } = await fixture('R1-1');
    await attend(white);
    const { match: id, token } = (await attend(black)).next;
    const playing = MatchClient.connect({ server: url, store: memoryStore(), id, token }).then((client) => {
      onTestFinished(() => client.close());
      return client.until(() => false);
    });
    await expect(playing).rejects.toMatchObject({ code: 'alarm' });
  });
});

test("a tournament drawn under version 1 goes on, is proved, and passes on its matches' warnings", async () => {
  const { desk, tokens, start } = await gather(['Ann', 'Bob', 'Cid'], { dice: 'classic' });
  bend('drawn', asVersion1);
  await start();
  const { seated, resign } = seatsOf(desk, tokens);
  await resign('R1-2', { sequenceFor: () => seededSequence(1, Array(400).fill([6, 6])) });
  await resign('R2-1');
  const zip = await fetchFile(url, desk.id, 'evidence.zip');
  expect(JSON.parse((await unpack(zip))['tournament.json']).version).toBe(1);
  const report = await checkTournament(await shelfInZip('zip', zip), { receipts: seated.map(receiptOf) });
  expect(report).toMatchObject({ verdict: 'proved', isDrawUnbound: true, limits: { code: 'classic' } });
  expect(makeTournamentText(report)).toMatch(
    /^PROVED: .*taken on trust[\s\S]*Warning: R1-2: [\s\S]*version 1/,
  );
  expect(report.warnings[0]).toMatchObject({
    code: 'improbable-sequence',
    subject: expect.stringMatching(/^R1-2: /),
  });
});

describe('the download', () => {
  let id, zip, files, receipts;
  const check = async (changed, options?) =>
    checkTournament(await shelfInZip('zip', await pack(changed)), options);
  const eventsIn = () => JSON.parse(files['tournament.json']).events;

  /** The record as a dishonest server would have written and signed it. */
  function forged(change) {
    const bodies = eventsIn();
    change(bodies, (type, fixture?) =>
      bodies.find((event) => event.type === type && (!fixture || event.fixture === fixture)),
    );
    const events = [];
    for (const { hash: _hash, ...body } of bodies) events.push(chained(body, body.at, events.at(-1)));
    const head = server.context.signer.sign({
      match: signedName(id),
      seq: events.length,
      hash: events.at(-1).hash,
    });
    return {
      ...files,
      'tournament.json': JSON.stringify({
        ...JSON.parse(files['tournament.json']),
        version: versionOf(events),
        events,
        head,
      }),
    };
  }

  test('of an evening with a replay and an overruled result holds, and lists both', async () => {
    const { desk, fixture, sit, start, resign, seated } = await gather(['=Ann', 'Bob', 'Cid', 'Дан'], {
      dice: 'mixed',
    });
    ({ id } = desk);
    await start();
    await playOut(await sit('R1-1'));
    await resign('R1-2');
    await desk.act({ type: 'replayed', fixture: 'R1-2', reason: 'wrong seat' });
    await resign('R1-2');
    await expect(organiser.ask(`GET /tournaments/${id}/evidence.zip`)).rejects.toThrow('match-running');
    await resign('R2-1');
    const final = await fixture('R2-1');
    await desk.act({ type: 'overruled', fixture: 'R2-1', winner: final.black, reason: 'used a program' });
    const { standings, entrants } = await desk.view();
    expect([final.length, standings[0].entrant]).toEqual([3, final.black]);

    zip = await fetchFile(url, id, 'evidence.zip');
    files = await unpack(zip);
    receipts = seated.map(receiptOf);
    const folder = await mkdtemp(join(tmpdir(), 'fairgammon-'));
    onTestFinished(() => rm(folder, { recursive: true }));
    await writeFile(join(folder, 'repacked.zip'), await pack(files, 'My evening/'));
    const { status, stdout } = await runCli(folder, [
      'verify',
      'repacked.zip',
      '--key',
      server.context.signer.id,
    ]);
    expect(stdout).toMatch(
      /^CONSISTENT: Evening[\s\S]*checked: 4[\s\S]*replayed R1-2: wrong seat[\s\S]*overruled R2-1 .*: used a program/,
    );
    expect(status).toBe(0);
    const csv = String(await fetchFile(url, id, 'standings.csv'));
    expect(csv.split('\r\n')[1]).toContain(`${entrants[final.black - 1].name}"`);
    expect(csv).toContain(`"'=Ann"`);
    expect(
      (await entriesOf(await fetchFile(url, id, 'matches.zip'), 9)).map(({ filename }) =>
        filename.slice(0, 4),
      ),
    ).toEqual(['R1-1', 'R1-2', 'R1-2', 'R2-1']);
  });

  test('signed again unchanged, it still holds', async () =>
    expect((await check(forged(() => {}))).verdict).toBe('consistent'));

  test('with an added receipt of every match it is proved, and names them', async () => {
    const report = await check(files, { receipts });
    expect(report.verdict).toBe('proved');
    expect(report.receipts.map(({ file }) => file)).toEqual(receipts.map(({ name }) => name));
    expect((await check(files, { receipts: receipts.slice(1) })).verdict).toBe('consistent');
  });

  test('receipts that came in it prove nothing, however the command is given them', async () => {
    const packed = { ...files };
    for (const { name, bytes } of receipts)
      packed[name] = packed[`matches/${JSON.parse(bytes).match}/${name}`] = bytes;
    const folder = await mkdtemp(join(tmpdir(), 'fairgammon-'));
    onTestFinished(() => rm(folder, { recursive: true }));
    const saved = [
      ['packed.zip', await pack(packed)],
      ...Object.entries(packed).map(([path, bytes]) => [`unpacked/${path}`, bytes]),
      ...receipts.map(({ name, bytes }) => [`own/${name}`, bytes]),
    ];
    for (const [path, bytes] of saved) {
      await mkdir(dirname(join(folder, path)), { recursive: true });
      await writeFile(join(folder, path), bytes);
    }
    const verdictOn = async (...paths) =>
      JSON.parse((await runCli(folder, ['verify', '--json', ...paths])).stdout).verdict;
    expect(
      await verdictOn('packed.zip', '.', 'unpacked', ...receipts.map(({ name }) => `unpacked/${name}`)),
    ).toBe('consistent');
    expect(await verdictOn('own', 'unpacked')).toBe('proved');
  });

  test('a false record is failed, though the true one lies beside it', async () => {
    const { match } = eventsIn().find(({ type }) => type === 'decided');
    const path = `matches/${match}/record.json`;
    const changed = {
      ...files,
      [path]: JSON.stringify({ ...JSON.parse(files[path]), format: 'other' }),
      [`matches/${match}/true.json`]: files[path],
    };
    expect((await check(changed, { receipts })).failure).toMatchObject({
      code: 'false-record',
      subject: expect.stringMatching(/^R1-1: /),
    });
  });

  test("a file that cannot be checked keeps it from being proved, even under an archive's name", async () => {
    const path = `matches/${JSON.parse(receipts[0].bytes).match}/game-9.zip`;
    const report = await check({ ...files, [path]: '{"champion":"Bob"}' }, { receipts });
    expect(report).toMatchObject({
      verdict: 'consistent',
      remarks: [{ code: 'unread-file', subject: path }],
    });
  });

  test('a walkover that was changed is named, and not the pairing that no longer follows from it', async () => {
    const changed = forged((_all, find) => {
      const [{ white, black }, decided] = [find('called', 'R1-1'), find('decided', 'R1-1')];
      Object.assign(decided, { match: null, how: 'walkover', winner: white + black - decided.winner });
    });
    const { failure } = await check(changed);
    expect([failure.code, failure.subject.slice(0, 4)]).toEqual(['other-walkover', 'R1-1']);
  });

  test('a match that a receipt shows and the record calls a walkover is failed', async () => {
    const changed = forged((all, find) => {
      // These standings would give the lie away without a receipt.
      all.splice(all.indexOf(find('finished')), 1);
      Object.assign(find('decided', 'R2-1'), { match: null, how: 'walkover' });
    });
    const kept = Object.entries(changed).filter(
      ([path]) => !path.includes(JSON.parse(receipts.at(-1).bytes).match),
    );
    expect((await check(Object.fromEntries(kept), { receipts })).failure).toMatchObject({
      code: 'omitted-match',
      signedBy: [server.context.signer.id],
    });
  });

  test.each([
    [
      'a swapped pairing',
      'wrong-pairing',
      /^R1-1: /,
      (_all, find) => Object.assign(find('called', 'R1-1'), { black: find('called', 'R1-2').black }),
    ],
    [
      'a changed winner',
      'other-result',
      /^R1-2: /,
      (_all, find) => Object.assign(find('decided', 'R1-2'), { winner: find('called', 'R1-2').black }),
    ],
    [
      'one match given for its replay',
      'other-match',
      /^R1-2: /,
      (all, find) =>
        Object.assign(find('decided', 'R1-2'), {
          match: all.findLast(({ type, fixture }) => type === 'decided' && fixture === 'R1-2').match,
        }),
    ],
    [
      'a win without a match',
      'unplayed-result',
      /^R1-1: /,
      (_all, find) => Object.assign(find('decided', 'R1-1'), { match: null }),
    ],
    [
      'another secret',
      'wrong-secret',
      /drawn/,
      (_all, find) => Object.assign(find('drawn'), { secret: randomHex() }),
    ],
    [
      'another draw with the same order',
      'other-match',
      /^R1-1: /,
      (all, find) => {
        const [drawn, closed] = [find('drawn'), all.filter(({ type }) => type === 'checked-in')];
        const order = `${drawn.order}`;
        do Object.assign(drawn, makeDraw(randomHex(), closed));
        while (`${drawn.order}` !== order);
        find('created').commitment = commitmentTo(drawn.secret);
      },
    ],
    [
      'a draw passed off as one of version 1',
      'other-match',
      /^R1-1: /,
      (_all, find) => Object.assign(find('drawn'), { seed: undefined, version: undefined }),
    ],
    ['another order', 'wrong-draw', /drawn/, (_all, find) => find('drawn').order.reverse()],
    [
      'changed standings',
      'wrong-standings',
      /finished/,
      (_all, find) => find('finished').standings.reverse(),
    ],
    ['a hidden act', 'wrong-pairing', /^R1-2: /, (all, find) => all.splice(all.indexOf(find('replayed')), 1)],
  ])('%s is failed and named, though the server signs it', async (_lie, code, subject, change) => {
    expect(await check(forged(change))).toMatchObject({
      verdict: 'failed',
      failure: { code, subject: expect.stringMatching(subject) },
    });
  });

  test('a missing match, a changed reason, a cut record and another key are failed; a missing proof is not', async () => {
    const { match } = eventsIn().find(({ type }) => type === 'decided');
    const without = (name) =>
      Object.fromEntries(Object.entries(files).filter(([path]) => path !== `matches/${match}/${name}`));
    const record = JSON.parse(files['tournament.json']);
    const reports = [
      await check(without('record.json')),
      await check({
        ...files,
        'tournament.json': JSON.stringify(record).replace('wrong seat', 'right seat'),
      }),
      await check({
        ...files,
        'tournament.json': JSON.stringify({ ...record, events: record.events.slice(0, -2) }),
      }),
      await check(files, { pinnedKeys: [randomHex()] }),
      await check(without('inclusion.json')),
    ];
    expect(reports.map(({ failure, verdict }) => failure?.code ?? verdict)).toEqual([
      'missing-match',
      'broken-chain',
      'bad-signature',
      'failed-match',
      'consistent',
    ]);
    expect(reports.flatMap(({ failure }) => failure?.signedBy ?? [])).toEqual([]);
    expect(reports[0].failure.subject).toMatch(/^R1-1: /);
  });

  test('a damaged copy gives no verdict', async () => {
    const flipped = Buffer.from(zip);
    flipped[100] ^= 1;
    await expect(checkTournament(await shelfInZip('zip', flipped))).rejects.toThrow('damaged ZIP');
    await expect(
      check({ ...files, 'tournament.json': files['tournament.json'].subarray(0, 500) }),
    ).rejects.toThrow('not valid JSON');
  });
});

test("a member's data lists their entry, and once suspended they can still withdraw", async () => {
  const [member, other] = [await signUp(url, 'Entrant'), await signUp(url, 'Onlooker')];
  const { id } = await TournamentClient.create(access, TERMS);
  await member.ask(`POST /tournaments/${id}/entries`, {});
  expect((await member.ask('GET /me/data')).tournamentsEntered).toEqual([{ id, name: TERMS.name }]);
  expect((await other.ask('GET /me/data')).tournamentsEntered).toEqual([]);

  await admin(url)(`POST /members/${member.me.number}`, { suspended: true, reason: 'insults' });
  await member.ask(`POST /tournaments/${id}/leave`, {});
  const { entrants } = await new TournamentClient({ server: url }, id).view();
  expect(entrants.filter(({ isOut }) => !isOut)).toEqual([]);
  await expect(member.ask(`POST /tournaments/${id}/entries`, {})).rejects.toThrow('suspended');
});
