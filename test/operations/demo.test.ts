import { execFile } from 'node:child_process';
import { mkdtempSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import {
  autoplay,
  createMatch,
  joinMatch,
  listMatches,
  MatchClient,
  memoryStore,
} from '../../src/entry/client.js';
import { makeShotFile } from '../../src/formats/shot-file.js';
import vectors from '../fixtures/dice-vectors.json' with { type: 'json' };
import { callCli } from '../support/call-cli.js';
import { startTestServer } from '../support/server.js';
import { randomStrategy } from '../support/simulation.js';

const server = await startTestServer();
afterAll(() => server.close());

const scratch = () => mkdtempSync(join(tmpdir(), 'fairgammon-'));

function fairgammon(...args) {
  let child;
  const ended = new Promise((resolve) => {
    child = execFile(process.execPath, ['dist/cli/main.js', ...args], (error, stdout, stderr) =>
      resolve({ status: error?.code ?? 0, stdout, stderr }),
    );
  });
  return Object.assign(ended, { kill: () => child.kill() });
}

function rawFile(text) {
  const path = join(scratch(), 'raw.txt');
  writeFileSync(path, text);
  return path;
}

const example = makeShotFile(vectors.sequences[0]);

test('demo starts its own server, tells the story in order, and leaves files that verify with no server', async () => {
  const out = scratch();
  const { status, stdout } = await fairgammon('demo', '--length', '1', '--out', out);
  expect(status).toBe(0);
  expect(stdout).toMatch(/Archive locked.*Offsets frozen.*Who starts.*wins.*Password released.*proved/is);
  expect(readdirSync(out).sort()).toEqual([
    'match.json',
    'match.log',
    'match.mat',
    'nardgammon_game_1_dices.zip',
    'password.txt',
    'receipt-black.json',
    'receipt-white.json',
  ]);
  expect(JSON.parse((await fairgammon('verify', out, '--json')).stdout).verdict).toBe('proved');
  expect(await fairgammon('demo', '--out', out)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('already'),
  });
});

test.each([
  ['backgammon', example, ['1. white 5:4', '2. black 2:2', '3. white 4:6']],
  [
    'long-nardy',
    `\ufeff${example.replaceAll('\n', ' \r\n')}`,
    ['1. white 4:6', '2. black 2:2', '3. white 6:6'],
  ],
])('the worked example replays over the wire in %s', async (variant, text, turns) => {
  const out = scratch();
  const replay = ['--dice', 'classic', '--sequences', rawFile(text), '--offsets', '4,2'];
  await callCli('.', [
    'demo',
    '--url',
    server.url,
    '--variant',
    variant,
    '--length',
    '1',
    '--out',
    out,
    ...replay,
  ]);
  const log = readFileSync(join(out, 'match.log'), 'utf8');
  expect(log).toContain('Start dice: white(4) black(2)"]');
  expect(log.match(/^who starts.*/gm)).toEqual([
    'who starts: white 3:1 black 3:5',
    'who starts: white 5:2 black 4:2',
  ]);
  expect(log.match(/^\d+\. \w+ \d:\d/gm).slice(0, 3)).toEqual(turns);
});

test.each([
  [['--offsets', '7,1'], 'each 1 to 6'],
  [['--length', '26'], 'from 1 to 25'],
  [['--variant', 'chess'], 'backgammon, long-nardy'],
  [['--dice', 'live', '--offsets', '1,1'], 'no offsets'],
  [['--sequences', 'no-such-file'], 'Cannot read no-such-file'],
  [['--sequences', rawFile('hello')], 'Player1 (white):'],
  [['--sequences', rawFile(example.replace('3:5', '3:7'))], 'white, throw 2 is "3:7"'],
])('demo %j names what is wrong', async (args, cause) => {
  expect(await callCli('.', ['demo', ...args])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(cause),
  });
});

async function playAgainstBot(ticket) {
  const client = await MatchClient.connect({ server: server.url, store: memoryStore(), ...ticket });
  const { state } = await autoplay(client, randomStrategy(1, { haste: 0.8 }));
  client.close();
  return state;
}

test('the bot takes up an invitation, labelled as a bot', async () => {
  const ticket = await createMatch(server.url, {
    name: 'Ann',
    variant: 'long-nardy',
    length: 1,
    dice: 'live',
  });
  const bot = fairgammon(
    'bot',
    `${server.url}/m/${ticket.id}#invite=${ticket.invite}`,
    '--level',
    'beginner',
  );
  expect(await playAgainstBot(ticket)).toMatchObject({
    black: { name: 'Computer', bot: true },
    outcome: { reason: 'score' },
  });
  expect((await bot).status).toBe(0);
});

test('the bot waits in the lobby, and opens another match when one is taken', async ({ onTestFinished }) => {
  onTestFinished(fairgammon('bot', '--url', server.url, '--length', '1', '--level', 'beginner').kill);
  await expect.poll(() => listMatches(server.url)).toMatchObject([{ white: { bot: true } }]);
  const [{ id }] = await listMatches(server.url);
  expect((await playAgainstBot(await joinMatch(server.url, id, { name: 'Ann' }))).outcome.reason).toBe(
    'score',
  );
  expect(await listMatches(server.url)).toHaveLength(1);
});
