import { spawn } from 'node:child_process';
import { appendFileSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { autoplay, createMatch, memoryStore, mergeReceipts } from '../../../src/entry/client.js';
import { receiptsFolder } from '../../../src/sdk/default-store.js';
import { fileStore } from '../../../src/sdk/file-store.js';
import { goBetween } from '../../support/go-between.js';
import { clientInTest, playersInTest } from '../../support/installation.js';
import { MatchFiles, verifyFiles } from '../../support/match-files.js';
import { playOut, startGame, ticketsFor } from '../../support/players.js';
import { CLI, runCli } from '../../support/processes.js';
import { startTestServer } from '../../support/server.js';
import { randomStrategy } from '../../support/simulation.js';
import { scratchDirectory } from '../db/support/databases.js';

const server = await startTestServer();
afterAll(() => server.close());

test('all that is written over a match is a few times its receipt, and adds up to it @soak', async () => {
  const parts = [];
  const store = {
    load: async () => undefined,
    save: async (receipt, news) => void parts.push(JSON.stringify(news ?? receipt)),
  };
  const players = await playersInTest(server.url, { dice: 'live', length: 3 }, { white: { store } });
  await playOut(players, 1, { doubles: 0, haste: 0 });
  const receipt = players.white.receipt();
  expect(parts.length).toBeGreaterThan(200);
  expect(parts.join('').length).toBeLessThan(4 * JSON.stringify(receipt).length);
  const merged = mergeReceipts(...parts.slice(0, -1).map((part) => JSON.parse(part)));
  expect(merged.events.length).toBeGreaterThan(receipt.events.length - 10);
  expect(merged.events).toEqual(receipt.events.slice(0, merged.events.length));
  expect(merged.commands).toEqual(receipt.commands.slice(0, merged.commands.length));
});

test('a command is in the store before it is on the wire', async () => {
  const between = await goBetween(server.url);
  const [saved, early] = [new Set(), []];
  const save = async (receipt) => {
    const ids = receipt.commands.map(({ id }) => id);
    await new Promise((resolve) => setTimeout(resolve, 5));
    for (const id of ids) saved.add(id);
  };
  between.up = (frame) => {
    if (frame.id && !saved.has(frame.id)) early.push(frame);
    return frame;
  };
  await startGame(
    await playersInTest(
      server.url,
      { dice: 'mixed' },
      { white: { server: between.url, store: { ...memoryStore(), save } } },
    ),
  );
  expect([saved.size, early]).toEqual([3, []]);
});

test('a folder keeps key and receipt through a write that a crash cut short, and ends with one file', async () => {
  const folder = scratchDirectory();
  const { id, tickets, white, black } = await playersInTest(
    server.url,
    { dice: 'live' },
    { white: { store: fileStore(folder) } },
  );
  await startGame({ white, black });
  white.close();
  appendFileSync(join(folder, `.receipt-${id}.json-seq`), '\x1e{"format":"fairgammon-rec');
  const again = await clientInTest({ server: server.url, ...tickets.white, store: fileStore(folder) });
  await again.resignMatch();
  await again.finished();
  expect([again.secretKey, again.view.foreignActs]).toEqual([white.secretKey, []]);
  expect(readdirSync(folder).sort()).toEqual(['.kept-v1', `receipt-${id}.json`]);
  expect(JSON.parse(readFileSync(join(folder, `receipt-${id}.json`), 'utf8'))).toEqual(again.receipt());
});

test('a client that names no store goes on after a crash, with its dice, its key and its evidence', async () => {
  const tickets = await ticketsFor(server.url, { dice: 'live' });
  const sit = (seat) => clientInTest({ server: server.url, ...tickets[seat], store: undefined });
  const first = { white: await sit('white'), black: await sit('black') };
  await startGame(first);
  for (const client of Object.values(first)) client.close();
  const again = { white: await sit('white'), black: await sit('black') };
  await playOut(again, 1, { doubles: 0 });
  const saved = readdirSync(receiptsFolder(), { recursive: true }).filter((name) =>
    name.endsWith(`receipt-${tickets.id}.json`),
  );
  expect(saved).toHaveLength(2);
  for (const name of saved)
    expect(await verifyFiles({ receipt: readFileSync(join(receiptsFolder(), name)) })).toMatchObject({
      verdict: 'proved',
      warnings: [],
    });
});

test('a bot that is killed goes back to its match when it is started again @soak', async () => {
  const host = await createMatch(server.url, { name: 'Ann', variant: 'long-nardy', length: 1, dice: 'live' });
  const white = await clientInTest({ server: server.url, ...host });
  const args = ['bot', `${server.url}/m/${host.id}#invite=${host.invite}`, '--level', 'beginner'];
  const killed = spawn(process.execPath, [CLI, ...args], { stdio: 'ignore' });
  await white.until(({ state }) => state.table.phase !== 'draw').finally(() => killed.kill('SIGKILL'));
  const [{ stdout }, { state, keyChanges }] = await Promise.all([
    runCli(scratchDirectory(), args),
    autoplay(white, randomStrategy(1)),
  ]);
  expect([stdout, state.outcome.reason, keyChanges]).toEqual([
    expect.stringContaining('ended by score'),
    'score',
    [],
  ]);
});

test('of the dice that two tabs made for one game, those that were committed are kept', async () => {
  const match = await MatchFiles.play({ length: 1 });
  const receipt = match.receipt('white');
  const unused = {
    ...receipt,
    events: [],
    heads: [],
    games: [{ game: 1, sequence: match.receipt('black').games[0].sequence }],
  };
  expect(mergeReceipts(unused, receipt)).toEqual(receipt);
  expect(mergeReceipts(receipt, unused)).toEqual(receipt);
});
