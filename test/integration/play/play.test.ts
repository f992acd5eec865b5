import { spawnSync } from 'node:child_process';
import { mkdtempSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, describe, expect, test } from 'vitest';
import {
  createMatch,
  getArchive,
  getMatch,
  getMatchFile,
  listMatches,
  MatchClient,
  memoryStore,
} from '../../../src/entry/client.js';
import { makeShotFile } from '../../../src/formats/shot-file.js';
import { ONLINE_SCHEMES, sha256Hex } from '../../../src/game/dice/index.js';
import { VARIANTS } from '../../../src/game/rules/index.js';
import { isConnected, rematchOf } from '../../../src/sdk/view.js';
import { playOut, seatPlayers, startGame } from '../../support/players.js';
import { startTestServer } from '../../support/server.js';

const server = await startTestServer();
const { url } = server;
afterAll(() => server.close());

const sequenceOf = (client, game = 1) => client.receipt().games.find((page) => page.game === game).sequence;

describe.each(VARIANTS)('%s', (variant) => {
  test.each(ONLINE_SCHEMES)('a whole match under %s, as players and a spectator see it', async (dice) => {
    const players = await seatPlayers(url, { variant, dice, length: 2 });
    const spectator = await MatchClient.connect({ server: url, id: players.id });
    const [white, black] = await playOut(players);
    const record = JSON.parse(await getMatchFile(url, players.id, 'record'));

    expect(white.state.outcome.reason).toBe('score');
    for (const view of [white, black, await spectator.finished()]) expect(view.events).toEqual(record.events);
    expect(players.white.receipt().heads).toEqual(record.heads);
    expect(await getMatch(url, players.id)).toMatchObject({
      state: 'ended',
      winner: white.state.outcome.winner,
      score: white.state.score.points,
    });
    players.close();
    spectator.close();
  });
});

test('a 25-point match uploads a full sequence for each game, and no socket stalls @soak', async () => {
  const players = await seatPlayers(url, { length: 25 });
  for (let game = 1; game <= 49; game++) {
    await players.white.until(({ state }) => state.game === game);
    await players.black.until(({ state }) => state.game === game);
    await startGame(players);
    const [loser, winner] = game % 2 ? [players.white, players.black] : [players.black, players.white];
    await loser.offerResignation(1);
    await winner.answerResignation(true);
  }
  const { state, archives } = await players.black.finished();
  expect(state.score.points).toEqual({ white: 24, black: 25 });
  expect(archives).toHaveLength(49);
  players.close();
});

describe('the shot archive', async () => {
  const players = await seatPlayers(url, { dice: 'mixed' });
  await startGame(players);
  const midGame = Buffer.from(await getArchive(url, players.id, 1));
  const passwordTooSoon = await getMatchFile(url, players.id, 'password').catch((error) => error);
  await playOut(players);
  players.close();
  const password = (await getMatchFile(url, players.id, 'password')).trim();
  const { name } = players.white.archive(1);
  const path = join(mkdtempSync(join(tmpdir(), 'fairgammon-')), name);
  writeFileSync(path, midGame);

  test('has the same bytes before, during and after the game, for both players', async () => {
    expect(Buffer.from(await getArchive(url, players.id, 1))).toEqual(midGame);
    expect(Buffer.from(players.white.archive(1).bytes)).toEqual(midGame);
    expect(Buffer.from(players.black.archive(1).bytes)).toEqual(midGame);
    expect(name).toBe(`nardgammon_game_${players.white.view.state.gameId}_dices.zip`);
  });

  test('has a password that was announced by its hash, and withheld until the end', () => {
    expect(passwordTooSoon).toMatchObject({ code: 'match-running' });
    expect(sha256Hex(password)).toBe(players.white.view.events[0].terms.passwordHash);
    expect(password).toMatch(/^[a-z2-9]{4}(-[a-z2-9]{4}){6}$/);
  });

  test('is AE-2, AES-256 and stored, with no checksum in either header', () => {
    const aesField = Buffer.from('0199070002004145030000', 'hex');
    const central = midGame.lastIndexOf('PK\x01\x02');
    expect([midGame.indexOf(aesField) < central, midGame.lastIndexOf(aesField) > central]).toEqual([
      true,
      true,
    ]);
    expect([midGame.readUInt32LE(14), midGame.readUInt32LE(central + 16)]).toEqual([0, 0]);
  });

  test.for([
    ['7z', (secret) => ['x', '-so', `-p${secret}`, path]],
    ['bsdtar', (secret) => ['-xOf', path, '--passphrase', secret]],
  ])('opens in %s with the password, and not without @programs', ([program, args], { skip }) => {
    const opened = spawnSync(program, args(password), { encoding: 'utf8' });
    skip(opened.error !== undefined, `${program} is not installed`);
    expect(opened.stdout).toBe(
      makeShotFile({ white: sequenceOf(players.white), black: sequenceOf(players.black) }),
    );
    const refused = spawnSync(program, args('not-the-password'), { encoding: 'utf8' });
    expect([refused.status === 0, refused.stdout.includes('Player1')]).toEqual([false, false]);
  });
});

test.each(['password', 'log', 'record', 'mat'])(
  'the %s is withheld before an opponent has joined',
  async (file) => {
    const { id } = await createMatch(url, { name: 'Ann', variant: 'backgammon', length: 1 });
    await expect(getMatchFile(url, id, file)).rejects.toMatchObject({ code: 'match-running' });
  },
);

test('a listed match is in the lobby and a private one is not, and no player can load the dice of either', async () => {
  const settings = { name: 'Ann', variant: 'long-nardy', length: 5 };
  const listed = await createMatch(url, { ...settings, listed: true });
  const hidden = await createMatch(url, settings);
  expect(await listMatches(url)).toMatchObject([
    { id: listed.id, dice: 'sealed', cube: false, state: 'waiting' },
  ]);
  expect(await getMatch(url, hidden.id)).toMatchObject({ dice: 'sealed', number: listed.number + 1 });
});

test('a rematch swaps colours, and has a new password and new sequences', async () => {
  const first = await seatPlayers(url);
  await startGame(first);
  await expect(first.white.offerRematch()).rejects.toMatchObject({ code: 'match-running' });
  await first.white.resignMatch();
  await first.white.offerRematch();
  await first.black.offerRematch();
  const id = rematchOf(await first.white.until(rematchOf));
  const white = await MatchClient.connect({ server: url, id, token: first.tickets.black.token });
  const black = await MatchClient.connect({ server: url, id, token: first.tickets.white.token });
  await playOut({ white, black });

  expect([white.view.seat, white.view.state.white.name]).toEqual(['white', 'Bob']);
  expect(white.view.state.password).not.toBe(first.white.view.state.password);
  expect(new Set([white, black, first.white, first.black].map((client) => sequenceOf(client))).size).toBe(4);
  for (const client of [white, black, first]) client.close();
});

test('rejoining while the old socket is open keeps seat, dice and clock, and closes the old one', async () => {
  const store = memoryStore();
  const players = await seatPlayers(url, {}, { white: { store } });
  await startGame(players);
  await players.black.chat('<b>good luck</b>');
  const before = await players.white.until(({ notes }) => notes.some(({ type }) => type === 'chat'));
  const white = await MatchClient.connect({ server: url, ...players.tickets.white, store });

  await players.white.until(({ connection }) => connection === 'replaced');
  expect(white.view).toMatchObject({ seat: 'white', state: before.state });
  expect(white.view.notes).toContainEqual(
    expect.objectContaining({ seat: 'black', text: '<b>good luck</b>' }),
  );
  await playOut({ white, black: players.black });
  expect(isConnected(players.black.view, 'white')).toBe(true);
  white.close();
  await players.black.until((view) => !isConnected(view, 'white'));
  players.close();
});

test('a change of device goes on under classic, and says why it cannot under live', async () => {
  for (const dice of ['classic', 'live']) {
    const players = await seatPlayers(url, { dice });
    await startGame(players);
    const white = await MatchClient.connect({ server: url, ...players.tickets.white });
    const ending = playOut({ white, black: players.black });
    if (dice === 'live') await expect(ending).rejects.toMatchObject({ code: 'secret-missing' });
    else expect((await ending)[0]).toMatchObject({ alarm: null, archives: [1] });
    white.close();
    players.close();
  }
});

test('a player can have the match signed at any moment, and gets no receipt before the end', async () => {
  const players = await seatPlayers(url);
  await startGame(players);
  await players.white.requestSignature();
  const { seq } = players.white.view.state;
  expect(() => players.white.receipt()).toThrow('after the match');
  await players.white.resignMatch();
  expect(players.white.receipt().heads.map((head) => head.seq)).toContain(seq);
  players.close();
});
