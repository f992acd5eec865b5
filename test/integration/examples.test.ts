import { execFile, spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { afterAll, expect, test } from 'vitest';
import { getMatch, getMatchFile } from '../../src/entry/client.js';
import { makeShotFile } from '../../src/formats/shot-file.js';
import { makeSequenceLine } from '../../src/game/dice/index.js';
import { bySeat, SEATS } from '../../src/game/rules/index.js';
import { verify } from '../../src/verify/index.js';
import { playOut, seatPlayers } from '../support/players.js';
import { startTestServer } from '../support/server.js';

const server = await startTestServer();
afterAll(() => server.close());

test('the client written from the manual plays a match, signs its acts, and its receipts are proved', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'fairgammon-'));
  const { stdout } = await promisify(execFile)(process.execPath, [
    'examples/bare-client.js',
    server.url,
    folder,
  ]);
  const [, id, winner] = /^Match (\w+): (\w+) wins/.exec(stdout);
  expect(await getMatch(server.url, id)).toMatchObject({ endReason: 'score', winner });
  for (const name of ['receipt-white.json', 'receipt-black.json']) {
    const report = await verify({ files: [{ name, bytes: readFileSync(join(folder, name)) }] });
    expect(report).toMatchObject({ verdict: 'proved', warnings: [] });
  }
});

test.for([
  ['backgammon', 'classic'],
  ['long-nardy', 'mixed'],
  ['backgammon', 'sealed'],
])(
  'the Python script accepts a %s log under %s, and not one with a changed roll @programs',
  async ([variant, dice], { skip }) => {
    skip(spawnSync('python3', ['--version']).error !== undefined, 'python3 is not installed');
    const players = await seatPlayers(server.url, { variant, dice, length: 2 });
    const [{ state }] = await playOut(players);
    players.close();
    const folder = mkdtempSync(join(tmpdir(), 'fairgammon-'));
    const save = (name, text) => {
      writeFileSync(join(folder, name), text);
      return join(folder, name);
    };
    const rawFiles = players.white.receipt().games.flatMap(({ game }, index) => {
      const sequences = bySeat((seat) => players[seat].receipt().games[index].sequence);
      if (dice === 'sealed')
        return SEATS.map((seat) => save(`${seat}-${game}.txt`, makeSequenceLine(seat, sequences[seat])));
      return save(`nardgammon_${state.terms.number}_${game}_dices_raw.txt`, makeShotFile(sequences));
    });
    const check = (log) =>
      spawnSync('python3', ['examples/check_log.py', save('match.log', log), ...rawFiles], {
        encoding: 'utf8',
      });

    const log = await getMatchFile(server.url, players.id, 'log');
    const lines = log.match(/^(who starts|\d+\. )/gm).length;
    expect(check(log)).toMatchObject({ status: 0, stdout: expect.stringContaining(`All ${lines} lines`) });
    const changed = log.replace(/^(2\. \w+ )(\d)/m, (_, start, first) => start + ((first % 6) + 1));
    expect(check(changed)).toMatchObject({ status: 1, stderr: expect.stringContaining('Game 1, "2. ') });
  },
);

test('the example of the dice page is the worked example of the vectors', () => {
  const [example] = JSON.parse(readFileSync('test/fixtures/dice-vectors.json', 'utf8')).sequences;
  expect(readFileSync('examples/sequences.txt', 'utf8')).toBe(makeShotFile(example));
});
