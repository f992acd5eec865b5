import { createHash } from 'node:crypto';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { getMatch, MatchClient, memoryStore } from '../../../src/entry/client.js';
import {
  chainEndOf,
  fileKeyOf,
  linksOf,
  makeThrow,
  mixThrows,
  sequenceOf,
  throwAt,
  throwsBetween,
  throwsOf,
} from '../../../src/game/dice/index.js';
import { actOf, diceWait, KEY_WAIT_MS, nextDeadline, seatActOf } from '../../../src/game/match/index.js';
import { SigningKey } from '../../../src/game/record/ed25519.js';
import { lockSequence, unlockSequence } from '../../../src/game/record/locked-file.js';
import { actMessage } from '../../../src/game/record/signing.js';
import { bySeat, opponentOf, SEATS } from '../../../src/game/rules/index.js';
import { secretsIn } from '../../../src/sdk/link-secrets.js';
import { rematchOf } from '../../../src/sdk/view.js';
import { passwordLabel, sequenceLabel } from '../../../src/server/play/authority/vault.js';
import { entriesOf, extract } from '../../../src/verify/input/archive.js';
import { goBetween } from '../../support/go-between.js';
import { clientInTest, playersInTest, serverWithClock as start } from '../../support/installation.js';
import { codesOf, verifyFiles } from '../../support/match-files.js';
import { playOut, rawSocket, startGame, ticketsFor } from '../../support/players.js';
import { steadyPort } from '../../support/processes.js';
import { concedeGame, filesOf, playTurns } from '../../support/sealed.js';
import { sevenZip } from '../../support/seven-zip.js';
import { seededSequence } from '../../support/simulation.js';

async function nextThrowOf(players, roller) {
  await players[roller].roll();
  const { state } = await players[roller].until(({ state }) => state.table.phase === 'move');
  return makeThrow(state.table.roll);
}

describe('an operator in mid-game', () => {
  /** Every text and file that the server's rows, keys and sockets give up, unpacked as far as any word in them allows. */
  async function loot({ database, sealer }, frames, moreKeys) {
    const texts = frames.map((frame) => JSON.stringify(frame));
    const files = frames.flatMap(({ file }) => (file ? Buffer.from(file, 'base64') : []));
    const { rows: tables } = await database.pool.query(
      "SELECT tablename FROM pg_tables WHERE schemaname = 'public'",
    );
    for (const { tablename } of tables)
      texts.push(JSON.stringify((await database.pool.query(`SELECT * FROM "${tablename}"`)).rows));
    const { number, sealedPassword } = await database.prisma.match.findFirstOrThrow();
    const password = sealer.open(passwordLabel(number), sealedPassword);
    for (const row of await database.prisma.sequence.findMany({ where: { match: number } })) {
      texts.push(sealer.open(sequenceLabel(row, row.seat), row.sealed));
      files.push(Buffer.from(texts.at(-1), 'base64'));
    }
    for (const { bytes } of await database.prisma.archive.findMany({ where: { match: number } }))
      for (const entry of await entriesOf(bytes, 4)) files.push(await extract(entry, { password }));
    texts.push(...files.map((bytes) => Buffer.from(bytes).toString('latin1')));

    // Any 16 or 32 bytes may be a file's key or a game's secret.
    const words = [...new Set([...texts.join().match(/\b(?:[0-9a-f]{32}){1,2}\b/g), ...moreKeys])];
    const secrets = words.filter((word) => word.length === 64);
    texts.push(...secrets.map(sequenceOf));
    const distinct = new Map(files.map((bytes) => [createHash('sha256').update(bytes).digest('hex'), bytes]));
    for (const key of [password, ...words.filter((word) => word.length === 32), ...moreKeys.map(fileKeyOf)])
      for (const bytes of distinct.values())
        for (const seat of SEATS) texts.push((await unlockSequence(seat, bytes, key)) ?? '');
    return texts.join('\n');
  }

  test.for([
    { dice: 'sealed', helper: undefined, knows: [] },
    { dice: 'sealed', helper: 'black', knows: ['black'] },
    // The same search finds what there is to find.
    { dice: 'mixed', helper: undefined, knows: SEATS },
  ])('under $dice, helped by $helper, knows the coming throws of $knows', async ({ dice, helper, knows }) => {
    const { url, context } = await start();
    const between = await goBetween(url);
    const frames = [];
    between.up = between.down = (frame) => frames.push(frame) && frame;
    const stores = bySeat(() => ({ store: memoryStore() }));
    const players = await playersInTest(
      url,
      { dice, length: 2 },
      bySeat((seat) => ({ ...stores[seat], server: between.url })),
    );
    await startGame(players);
    await concedeGame(players, await playTurns(players, 1));
    await startGame(players);
    const roller = await playTurns(players, 2);

    const pages = {};
    for (const seat of SEATS) pages[seat] = (await stores[seat].store.load(players.id)).games[1];
    const found = await loot(
      context,
      frames,
      helper ? [players[helper].secretKey, pages[helper].secret] : [],
    );
    const { places } = players.white.view.state.dice;
    // From the next throw on, and too long to be there by chance.
    const ahead = (seat) => throwsBetween(pages[seat].sequence, places[seat], places[seat] + 15);
    expect(SEATS.filter((seat) => found.includes(ahead(seat)))).toEqual(knows);
    for (const seat of SEATS.filter((either) => !knows.includes(either))) {
      const { secret, sequence } = pages[seat];
      const links = linksOf(
        { id: players.id, game: 2, seat },
        { throws: sequence, next: chainEndOf(secret) },
      );
      // The link of the next place is public. With the one after it, 36 tries would give the throw.
      expect(found.includes(links[places[seat] - 1])).toBe(true);
      const hidden = [...links.slice(places[seat]), players[seat].secretKey, secret, fileKeyOf(secret)];
      expect(hidden.filter((word) => found.includes(word))).toEqual([]);
    }
    const halves = SEATS.map((seat) => throwAt(pages[seat].sequence, places[seat]));
    expect(await nextThrowOf(players, roller)).toBe(makeThrow(mixThrows(...halves)));
  });
});

test('a whole default match is checked with 7-Zip and arithmetic alone @programs', async ({
  skip,
  onTestFinished,
}) => {
  const zip = sevenZip({ skip, onTestFinished });
  const { url } = await start();
  const players = await playersInTest(url, { length: 2, cube: false });
  await playOut(players);
  const { byHand, zips } = await filesOf(url, players.white);
  expect(byHand['match.log']).toContain('[Dice "sealed"]');

  const games = byHand['match.log'].split('[Game ').slice(1);
  expect(games).toHaveLength(Object.keys(zips).length);
  for (const game of games) {
    const [, id, ...offsets] = /ID: (\d+)\. Start dice: white\((\d)\) black\((\d)\)/.exec(game).map(Number);
    zip.write('archive.zip', zips[`nardgammon_game_${id}_dices.zip`]);
    zip.run('x', `-p${byHand['password.txt'].trim()}`, 'archive.zip');
    const [white, black] = ['white', 'black'].map((seat, own) => {
      zip.run('x', `-p${new RegExp(`^key ${seat} (.+)$`, 'm').exec(game)[1]}`, `${seat}.zip`);
      const throws = zip.read(`${seat}.txt`).toString().split('\t')[1].trim().split(' ');
      expect(throws).toHaveLength(1000);
      return throws.slice((offsets[own] - 1) * 2 + offsets[1 - own] - 1);
    });
    const logged = game
      .match(/^(who starts.*|(?!1\. )\d+\. \w+ \d:\d)/gm)
      .join()
      .match(/\d:\d/g);
    const add = (n, at) => ((Number(white[n][at]) + Number(black[n][at])) % 6) + 1;
    expect(logged.length).toBeGreaterThan(20);
    expect(logged).toEqual(logged.map((_, n) => `${add(n, 0)}:${add(n, 2)}`));
  }
});

test('a known game is replayed from its sequences, and a rematch has new dice', async () => {
  const { url } = await start();
  const sequences = bySeat((seat) => seededSequence(seat));
  const replayed = await playersInTest(
    url,
    {},
    bySeat((seat) => ({ sequenceFor: () => sequences[seat] })),
  );
  await startGame(replayed);
  const [first] = replayed.white.view.events.find(({ type }) => type === 'drawn').throws;
  expect(first).toEqual(mixThrows(...SEATS.map((seat) => throwsOf(sequences[seat])[0])));

  const players = await playersInTest(url);
  await startGame(players);
  await players.white.resignMatch();
  await Promise.all(SEATS.map((seat) => players[seat].finished().then(() => players[seat].offerRematch())));
  const id = rematchOf(await players.white.until(rematchOf));
  const again = {};
  for (const seat of SEATS)
    again[opponentOf(seat)] = await clientInTest({
      server: url,
      id,
      token: players.tickets[seat].token,
      key: players[seat].secretKey,
    });
  await startGame(again);
  await again.white.resignMatch();
  await again.black.finished();
  const used = [players, again].flatMap((both) =>
    SEATS.map((seat) => both[seat].receipt().games[0].sequence),
  );
  expect(new Set(used).size).toBe(4);
});

describe('a game moves on', () => {
  test('to another device by its seat link, and through a reload, a second tab and a restart', async () => {
    const first = await start({ PORT: `${await steadyPort()}` });
    const { url } = first;
    const players = await playersInTest(url, { length: 2 });
    await startGame(players);
    await playTurns(players, 2);

    const laptop = players.white;
    const phone = { server: url, ...players.tickets.white, store: memoryStore() };
    // It has tried without the link first, and so has made a key of its own.
    await expect(MatchClient.connect(phone)).rejects.toMatchObject({ code: 'secret-missing' });
    expect(laptop.view.connection).toBe('online');
    players.white = await clientInTest({ ...phone, key: laptop.secretKey, seen: laptop.seen });
    await playTurns(players, 2);
    players.white.close();
    players.white = await clientInTest(phone);
    await playTurns(players, 2);
    players.white = await clientInTest(phone);
    await playTurns(players, 2);

    await first.restart();
    await concedeGame(players, await playTurns(players, 2));
    await startGame(players);
    await playTurns(players, 2);
    await players.black.resignMatch();

    const { receipt, byHand } = await filesOf(url, players.white);
    const report = await verifyFiles({
      ...receipt,
      ...byHand,
      ...(await filesOf(url, players.black)).receipt,
    });
    expect(report).toMatchObject({ verdict: 'proved', warnings: [] });
    expect(players.white.view.keyChanges).toEqual([]);
  });

  test('only in a history that has all that the first device saw', async () => {
    const { url } = await start();
    const players = await playersInTest(url);
    await startGame(players);
    await playTurns(players, 2);
    const between = await goBetween(url);
    const sent = [];
    between.up = (frame) => sent.push(frame.type) && frame;
    // Back to the freeze, where white opens at once.
    between.down = (frame) => {
      const { seq, hash } = frame.events.find(({ type }) => type === 'offsets-frozen');
      return {
        ...frame,
        latest: { seq, hash },
        events: frame.events.slice(0, seq),
        heads: frame.heads.filter((head) => head.seq <= seq),
      };
    };
    const { secretKey: key, seen } = players.white;
    const connecting = clientInTest({ server: between.url, ...players.tickets.white, key, seen });
    await expect(connecting).rejects.toMatchObject({ code: 'other-history' });
    expect(sent).toEqual(['hello']);
  });

  async function keepRoll() {
    const { url } = await start();
    const between = await goBetween(url);
    const options = bySeat(() => ({ server: between.url, store: memoryStore() }));
    const players = await playersInTest(url, { length: 3 }, options);
    await startGame(players);
    const roller = await playTurns(players, 2);
    const kept = new Promise((resolve) => {
      between.up = (frame) => (frame.type === 'roll' ? void resolve(frame) : frame);
    });
    players[roller].roll().catch(() => {});
    return { url, players, roller, store: options[roller].store, next: (await kept).next };
  }

  test('with a roll that the server may have kept, which the player cannot then take back', async () => {
    const { url, players, roller, next } = await keepRoll();
    const { secretKey: key, seen } = players[roller];
    const link = secretsIn({ hash: `#${new URLSearchParams({ key, seen })}` });
    const other = await clientInTest({
      server: url,
      ...players.tickets[roller],
      key: link.key,
      seen: link.seen,
    });
    await expect(other.double()).rejects.toMatchObject({ code: 'not-now' });
    const { events } = await other.until(({ state }) => state.table.phase === 'move');
    expect(events.at(-3)).toMatchObject({ type: 'revealed', seat: roller, next });
  });

  test('without word of such a roll, and is not proved if the player then doubles', async () => {
    const { url, players, roller, store } = await keepRoll();
    const other = await clientInTest({
      server: url,
      ...players.tickets[roller],
      key: players[roller].secretKey,
    });
    await other.double();
    await other.resignMatch();
    await other.finished();
    const report = await verifyFiles({
      'first.json': await store.load(players.tickets[roller].id),
      'second.json': other.receipt(),
    });
    expect([report.verdict, ...codesOf(report.missing)]).toEqual(['consistent', 'kept-roll']);
  });

  test('to a device with another key only between games', async () => {
    const { url } = await start();
    const between = await goBetween(url);
    const players = await playersInTest(url, { length: 2 }, { white: { server: between.url } });
    await startGame(players);
    await playTurns(players, 1);
    between.up = (frame) => (frame.type === 'commit' ? players.white.close() : frame);
    await concedeGame(players, 'white');
    await players.white.until(() => false).catch(() => {});
    players.white = await clientInTest({ server: url, ...players.tickets.white });
    await startGame(players);
    expect(await nextThrowOf(players, await playTurns(players, 2))).toMatch(/^\d:\d$/);
  });
});

describe('a player harms only themselves', () => {
  async function expectUnharmed(url, honest, seat) {
    const { receipt, record, byHand } = await filesOf(url, honest);
    const warnings = [{ code: 'missing-key', values: { game: 1, seat } }];
    expect(await verifyFiles({ ...receipt, ...record, ...byHand })).toMatchObject({
      verdict: 'proved',
      warnings,
    });
    expect(await verifyFiles(record)).toMatchObject({ verdict: 'consistent', warnings });
    expect(await verifyFiles(byHand)).toMatchObject({ verdict: 'consistent', warnings });
  }

  test('by leaving in the middle of a throw', async () => {
    const { url, clock } = await start();
    const players = await playersInTest(url, { clock: 'fast' });
    await startGame(players);
    const roller = await playTurns(players, 3);
    const [honest, leaver] = [players[roller], opponentOf(roller)];
    players[leaver].close();
    await honest.roll();
    expect(diceWait(honest.view.state).from).toEqual([leaver]);
    // The device's own clock must see the time pass too.
    const [now, from] = [Date.now, clock.now()];
    const spy = vi.spyOn(Date, 'now').mockImplementation(() => now() + clock.now() - from);
    onTestFinished(() => spy.mockRestore());
    await clock.advance(nextDeadline(honest.view.state) - clock.now());
    await honest.until(({ state }) => state.keysOwed.length === 1);
    await clock.advance(KEY_WAIT_MS - 1);
    expect(await getMatch(url, players.id)).toMatchObject({ state: 'playing' });
    await clock.advance(1);
    expect(await getMatch(url, players.id)).toMatchObject({ winner: roller, endReason: 'timeout' });
    await expectUnharmed(url, honest, leaver);
  });

  test('by handing in a false file', async () => {
    const { url, clock } = await start();
    const tickets = await ticketsFor(url);
    const store = memoryStore();
    const [key, between] = ['ab'.repeat(32), await goBetween(url)];
    const cheat = await clientInTest({ server: between.url, ...tickets.black, store, key });
    between.up = (frame) => (frame.type === 'upload' ? undefined : frame);
    const honest = await clientInTest({ server: url, ...tickets.white });
    const { state, events } = await cheat.until(({ state }) => state.dice.uploaded.white);
    cheat.close();

    const { secret } = (await store.load(tickets.id)).games[0];
    const upload = async (bytes) => {
      const command = { type: 'upload', file: Buffer.from(bytes).toString('base64') };
      const act = seatActOf(actOf(state, 'black', command), 'sealed');
      const signature = await new SigningKey(key).sign(actMessage(tickets.id, act, events.at(-1)));
      return socket.ask({ id: `${bytes.length}`, ...command, seen: state.seq, signature });
    };
    const socket = await rawSocket(url, tickets.id);
    await socket.ask({ type: 'hello', token: tickets.black.token });
    expect((await upload(Buffer.from('MZ, a program'))).error.code).toBe('bad-sequence');
    expect((await socket.ask({ id: 'a', type: 'upload', sequence: sequenceOf(secret) })).error.code).toBe(
      'bad-sequence',
    );
    expect((await socket.ask({ id: 'b', type: 'upload', file: 'QR==' })).error.code).toBe('malformed');
    expect(
      (await upload(await lockSequence('black', seededSequence(1), fileKeyOf(secret)))).ack,
    ).toBeDefined();

    const players = {
      white: honest,
      black: await clientInTest({ server: between.url, ...tickets.black, key }),
    };
    const refused = new Promise((resolve) => {
      between.down = (frame) => {
        if (frame.error?.code === 'commitment-mismatch') resolve();
        return frame;
      };
    });
    await startGame(players);
    await playTurns(players, 6);
    await concedeGame(players, 'black');
    await Promise.all([refused, honest.until(({ state }) => state.keysOwed.length === 1)]);
    await clock.advance(KEY_WAIT_MS);
    await expectUnharmed(url, honest, 'black');
  });
});

test('an abort waits for the keys, and a spectator follows every throw', async () => {
  const { url, context } = await start();
  const players = await playersInTest(url, { variant: 'long-nardy' });
  const spectator = await clientInTest({ server: url, id: players.id });
  await startGame(players);
  await playTurns(players, 2);
  await (await context.rooms.get(players.id)).abort('a test');
  expect(await getMatch(url, players.id)).toMatchObject({ state: 'ended', endReason: 'aborted' });
  const { receipt, byHand } = await filesOf(url, spectator);
  expect(byHand['match.log'].match(/^key /gm)).toHaveLength(2);
  const { games, warnings } = await verifyFiles(receipt);
  expect(games[0].claims).toContainEqual(expect.objectContaining({ code: 'throws', status: 'holds' }));
  expect(codesOf(warnings)).toEqual(['aborted']);
});
