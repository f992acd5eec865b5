import { afterAll, describe, expect, test } from 'vitest';
import { getMatchFile, memoryStore } from '../../../src/entry/client.js';
import { positionOf } from '../../../src/game/match/index.js';
import { linkTo } from '../../../src/game/record/chain.js';
import { SigningKey } from '../../../src/game/record/ed25519.js';
import { actMessage } from '../../../src/game/record/signing.js';
import { legalPlays } from '../../../src/game/rules/index.js';
import { goBetween } from '../../support/go-between.js';
import { clientInTest, playersInTest } from '../../support/installation.js';
import { chain, codesOf, recordOf, verifyFiles } from '../../support/match-files.js';
import { rawSocket, startGame, ticketsFor } from '../../support/players.js';
import { forgeEvent, startConsole, untilQuiet, upload } from '../admin/support.js';

const site = await startConsole({ REQUESTS_PER_MINUTE: '100000' });
const { url } = site;
afterAll(() => site.close());

const recordAt = async (id) => JSON.parse(await getMatchFile(url, id, 'record'));
const disputeOf = (receipt, event) =>
  site.json('/disputes', { event, files: [upload('receipt.json', receipt)] });
const statusOf = ({ games }, code) => games[0].claims.find((claim) => claim.code === code)?.status;

function playAny(client) {
  const { table } = client.view.state;
  return client.play(legalPlays(table.variant, positionOf(table, client.view.seat), table.roll)[0].steps);
}

async function resignedBy(client, ...others) {
  await client.resignMatch();
  await Promise.all([client, ...others].map((either) => either.finished()));
  return client.view.events.at(-2);
}

describe('a match in which both sign', () => {
  async function played() {
    const players = await playersInTest(url, { dice: 'live' });
    await playAny((await startGame(players)).mover);
    const resignation = await resignedBy(players.white, players.black);
    return { ...players, resignation, record: await recordAt(players.id) };
  }

  test('has a claim for each seat, and no private key in a receipt', async () => {
    const { white, record } = await played();
    const report = await verifyFiles({ record });
    expect([report.verdict, statusOf(report, 'white-acts'), statusOf(report, 'black-acts')]).toEqual([
      'consistent',
      'holds',
      'holds',
    ]);
    expect(JSON.stringify(white.receipt())).not.toContain(white.secretKey);
  });

  // biome-ignore format: a table
  test.each([
    ['with no signature', ({ signature: _, ...event }) => event],
    ['said to be unsigned', ({ signature: _, ...event }) => ({ ...event, key: null })],
    ["with the other seat's signature", (event) => ({ ...event, seat: 'black' })],
    ['with the signature of an earlier act', (event, earlier) => ({ ...event, signature: earlier.signature, seen: earlier.seen })],
    ['with a signature over a later history', (event) => ({ ...event, seen: event.seq })],
  ])('fails, from the record alone, at a resignation %s', async (_name, forge) => {
    const { record, resignation } = await played();
    const forged = forge(resignation, record.events.find(({ seat }) => seat === 'white'));
    const end = { ...record.events.at(-1), winner: forged.seat === 'white' ? 'black' : 'white' };
    const { failure } = await verifyFiles({ record: recordOf(chain([...record.events.slice(0, -2), forged, end])) });
    expect(failure).toMatchObject({ code: 'forged-act', claim: `${forged.seat}-acts`, seq: resignation.seq, signed: true });
  });

  test('rules that a player signed, however they edit their receipt', async () => {
    const { white, resignation } = await played();
    const receipt = white.receipt();
    const { seq } = resignation;
    const forged = chain(receipt.events.with(seq - 1, { ...resignation, signature: '0'.repeat(128) }));
    const { signature: _, ...unsigned } = resignation;
    const { hash: __, ...unlinked } = unsigned;
    const alarm = {
      seq,
      about: 'move',
      message: 'Not mine',
      expected: '',
      actual: '',
      events: [],
      heads: [],
    };
    const frames = [
      { ...receipt, commands: [], keys: ['a'.repeat(64)] },
      { ...receipt, commands: receipt.commands.map((command) => ({ ...command, refused: true })) },
      { ...receipt, events: receipt.events.slice(0, seq - 1), heads: receipt.heads.slice(0, -1), alarm },
      { ...receipt, events: forged },
      { ...receipt, keys: [], games: [], commands: receipt.commands.slice(0, -1) },
      { ...receipt, events: [...receipt.events, unsigned] },
      {
        ...receipt,
        events: [...receipt.events, JSON.parse(linkTo(receipt.events.at(-1).hash, unlinked).json)],
      },
      { ...receipt, events: forged, heads: recordOf(forged).heads },
    ];
    for (const frame of frames) {
      const { answer, ruling, report } = await disputeOf(frame, seq);
      expect(ruling).toMatchObject({ code: 'act-signed', seq, seat: 'white' });
      expect(['agrees', 'files-depart']).toContain(answer);
      expect(report.failure?.signed).not.toBe(true);
    }
    expect(await disputeOf({ ...receipt, events: [...receipt.events, unsigned] })).toMatchObject({
      answer: 'files-depart',
      ruling: { code: 'act-signed', seq },
    });
    const first = receipt.events.find(({ seat }) => seat === 'white').seq;
    expect((await disputeOf({ ...receipt, keys: [], games: [] })).ruling).toMatchObject({
      code: 'act-signed',
      seq: first,
    });
    expect((await disputeOf(receipt)).ruling).toBeNull();
    expect((await disputeOf(receipt, 1)).error.message).toContain('no act');
  });

  test('rules against a server that signed a forged act', async () => {
    const { tickets, white, close, resignation } = await played();
    close();
    await untilQuiet(site);
    await forgeEvent(
      site,
      tickets.white.number,
      resignation,
      { signature: 'a'.repeat(128) },
      site.context.signer,
    );
    expect(await disputeOf(white.receipt())).toMatchObject({
      answer: 'server-contradicted',
      ruling: { code: 'act-forged', seq: resignation.seq },
    });
  });
});

describe('another device', () => {
  async function takeOver(connect, settings = {}) {
    const store = memoryStore();
    const players = await playersInTest(url, settings, { white: { store } });
    await startGame(players);
    const other = await connect({ server: url, ...players.tickets.white }, players.white);
    const { seq } = await resignedBy(other, players.black);
    other.close();
    const white = await clientInTest({ server: url, ...players.tickets.white, store });
    await white.finished();
    return { white, other, black: players.black, seq };
  }

  test('that was given the key changes nothing', async () => {
    const { white, other, black } = await takeOver((options, first) =>
      clientInTest({ ...options, key: first.secretKey }),
    );
    expect([white.view.foreignActs, other.view.foreignActs, black.view.keyChanges]).toEqual([[], [], []]);
    expect(await verifyFiles({ white: white.receipt() })).toMatchObject({ verdict: 'proved', warnings: [] });
  });

  test("with a key of its own is shown to both, and is the server's word until its receipt is added", async () => {
    const { white, other, black, seq } = await takeOver(clientInTest, { dice: 'mixed' });
    for (const { view } of [white, black])
      expect(view).toMatchObject({ alarm: null, keyChanges: [{ seq, seat: 'white' }] });
    expect(white.view.foreignActs).toEqual([seq]);
    const alone = await verifyFiles({ white: white.receipt() });
    expect(alone).toMatchObject({
      verdict: 'consistent',
      missing: [{ code: 'own-acts', values: { seq } }],
    });
    expect(codesOf(alone.warnings)).toContain('key-changed');
    expect((await verifyFiles({ white: white.receipt(), other: other.receipt() })).verdict).toBe('proved');
    expect((await disputeOf(white.receipt())).ruling).toMatchObject({ code: 'act-by-other-device', seq });
  });
});

test.each([
  ['is', (host) => host.keyId, []],
  ['is not', () => 'a'.repeat(32), ['invited-key']],
])("a guest sees that the host's key %s the one in the invitation", async (_name, keyIn, missing) => {
  const tickets = await ticketsFor(url, { dice: 'live' });
  const white = await clientInTest({ server: url, ...tickets.white });
  const black = await clientInTest({ server: url, ...tickets.black, opponentKey: keyIn(white) });
  await startGame({ white, black });
  await resignedBy(white, black);
  expect(black.view.keyChanges).toHaveLength(missing.length);
  expect(codesOf((await verifyFiles({ black: black.receipt() })).missing)).toEqual(missing);
});

describe('an act that crosses the start of a turn', () => {
  /** Sends the waiting player's command, and holds it back until the other has moved. */
  async function cross(command) {
    const between = await goBetween(url);
    const players = await playersInTest(
      url,
      {},
      { white: { server: between.url }, black: { server: between.url } },
    );
    const { mover, waiter } = await startGame(players);
    const frames = [];
    between.up = async (frame) => {
      if (frame.type === command.type && frames.push(frame) === 1) await playAny(mover);
      return frame;
    };
    await waiter.send(command);
    return { frames, waiter, between };
  }

  test('is signed again if the choice stands', async () => {
    const { frames, waiter } = await cross({ type: 'resign-match' });
    expect(frames.map(({ seen }) => seen - frames[0].seen)).toEqual([0, 1]);
    await waiter.finished();
    expect(waiter.receipt().commands.filter(({ refused }) => refused)).toMatchObject([{ id: frames[0].id }]);
    expect((await verifyFiles({ receipt: waiter.receipt() })).verdict).toBe('proved');
  });
});

test('an act that is carried out after it was refused is an alarm, in a welcome too', async () => {
  const between = await goBetween(url);
  const { white, black } = await playersInTest(url, {}, { white: { server: between.url } });
  await startGame({ white, black });
  between.down = (frame, link) => {
    if (!frame.ack) return frame;
    setImmediate(link.cut);
    return { type: 'refused', id: frame.ack, error: { code: 'not-now', message: 'No.', retryable: false } };
  };
  await expect(white.resignMatch()).rejects.toMatchObject({ code: 'not-now' });
  expect((await white.until(({ alarm }) => alarm)).alarm.message).toContain('had refused');
});

describe('the server', () => {
  const key = new SigningKey('7'.repeat(64));
  const act = { type: 'committed', seat: 'white', commitment: 'c'.repeat(64) };
  const IDENTITY = `01${'0'.repeat(62)}`;

  // biome-ignore format: a table
  test.each([
    ['takes a true signature', undefined, () => ({})],
    ['refuses one for another match', 'bad-signature', async (_id, seen) => ({ signature: await key.sign(actMessage('other', act, seen)) })],
    ['refuses one for the other seat', 'bad-signature', async (id, seen) => ({ signature: await key.sign(actMessage(id, { ...act, seat: 'black' }, seen)) })],
    ['refuses one from before the turn', 'stale-act', () => ({ seen: 1 })],
    ['refuses an act with none', 'bad-signature', () => ({ key: undefined, seen: undefined, signature: undefined })],
    ['refuses a seat that says it has stopped signing', 'bad-signature', () => ({ key: null, seen: undefined, signature: undefined })],
    ['refuses one with no key', 'bad-signature', () => ({ key: undefined })],
    ['refuses a key of small order, which native code takes', 'bad-signature', () => ({ key: IDENTITY, signature: IDENTITY + '0'.repeat(64) })],
  ])('%s', async (_name, code, change) => {
    const { id, white } = await ticketsFor(url);
    const raw = await rawSocket(url, id);
    const { latest } = await raw.ask({ type: 'hello', token: white.token });
    const signed = { key: key.publicKey, seen: latest.seq, signature: await key.sign(actMessage(id, act, latest)) };
    const answer = await raw.ask({ id: 'a', type: 'commit', commitment: act.commitment, ...signed, ...(await change(id, latest)) });
    raw.socket.close();
    expect(answer.error?.code).toBe(code);
    if (!code) expect(answer.events).toMatchObject([signed]);
  });
});
