import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, truncateSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, describe, expect, it, vi } from 'vitest';
import { verifyCommand } from '../../src/cli/verify.js';
import { throwAt } from '../../src/game/dice/index.js';
import {
  bytesOf,
  keyPair,
  MatchFiles,
  playJournal,
  SERVER_KEY,
  THREE_GAMES,
  zipName,
} from '../support/match-files.js';
import { PASSWORD } from '../support/simulation.js';

const root = mkdtempSync(join(tmpdir(), 'fairgammon-verify-'));
afterAll(() => rmSync(root, { recursive: true }));

function folderOf(files) {
  const folder = mkdtempSync(join(root, 'match-'));
  mkdirSync(join(folder, 'a subfolder'));
  for (const [name, content] of Object.entries(files)) writeFileSync(join(folder, name), bytesOf(content));
  return folder;
}

async function run(...args) {
  const spies = ['log', 'error'].map((stream) => vi.spyOn(console, stream).mockImplementation(() => {}));
  await verifyCommand().parseAsync(args, { from: 'user' });
  const [out, error] = spies.map(({ mock }) => mock.calls.join('\n'));
  const status = process.exitCode ?? 0;
  process.exitCode = undefined;
  vi.restoreAllMocks();
  return { status, out, error };
}

const match = await MatchFiles.play(THREE_GAMES);
const folder = folderOf(match.all);

describe('fairgammon verify', () => {
  it('shows each roll beside its place in the sequence, then the verdict and its limits', async () => {
    const { status, out } = await run(folder);
    const rows = [...out.matchAll(/^ {2}\S+ +(\w+) +(\d:\d) +\1 #(\d+) = \2\b/gm)];
    const thrown = match.events.flatMap(
      (event) => event.throws ?? (event.type === 'thrown' ? [event.dice] : []),
    );
    expect([status, rows.map(([, , dice]) => dice)]).toEqual([0, thrown.map((dice) => dice.join(':'))]);
    expect(rows[0].slice(1)).toEqual([
      'white',
      throwAt(match.simulation.secretsOf(1).sequences.white, 8).join(':'),
      '8',
    ]);
    expect(out).toMatch(
      /\nProved, if each player made their own throws at random: .*\nClassic dice cannot show .*$/,
    );
  });

  it('takes single files and a password, and prints one JSON object', async () => {
    const paths = ['match.log', ...[1, 2, 3].map(zipName)].map((name) => join(folder, name));
    const { status, out } = await run(...paths, '--password', PASSWORD, '--json');
    expect([status, JSON.parse(out).verdict]).toEqual([0, 'consistent']);
  });

  it('reads a journal', async () => {
    const { status, out } = await run(folderOf({ 'mail.txt': (await playJournal()).journal }));
    expect([status, out]).toEqual([0, expect.stringMatching(/draw +both +\d:\d +roll 1 of the seed/)]);
  });

  it('exits with 1 on a failure, and says where it is', async () => {
    const log = match.log.replace(/^3\. (\w+) \d:\d/m, '3. $1 7:7');
    const { status, out } = await run(folderOf({ ...match.all, 'match.log': log }));
    expect(status).toBe(1);
    expect(out).toMatch(
      /Failed: .*\n.*\n +where .*match\.log, game 1, event \d+, line \d+\n +expected +3\. .*\n +actual +3\. /,
    );
  });

  it('pins any number of keys', async () => {
    const { key } = keyPair('other');
    expect((await run(folder, '--key', key, SERVER_KEY.key)).status).toBe(0);
    expect((await run(folder, '--key', key)).status).toBe(1);
  });

  const huge = folderOf({ film: '' });
  truncateSync(join(huge, 'film'), 2 ** 33);
  const hugeZip = join(folderOf({ 'all.zip': '' }), 'all.zip');
  truncateSync(hugeZip, 1.5 * 2 ** 30);

  it.each([
    ['wrong-password', 'not the password', [folder, '--password', 'guess']],
    ['missing-archive', 'archive of game 1', [join(folder, 'match.log')]],
    ['malformed', 'no such file', [join(root, 'absent')]],
    ['too-large', '64 MiB', [huge]],
    ['too-large', '1024 MiB for a ZIP', [hugeZip]],
  ])('exits with 2 for %s', async (code, cause, args) => {
    const { status, out, error } = await run(...args, '--json');
    expect([status, JSON.parse(out).error.code, error]).toEqual([2, code, expect.stringContaining(cause)]);
  });

  const receiptWith = (fields) => JSON.stringify(match.receipt('white')).replace(/}$/, `,${fields}}`);
  const items = (count, item) => Array.from({ length: count }, (_, n) => item(n)).join();

  it.each([
    ['tournament.json', '16 levels', () => '['.repeat(20e6)],
    ['receipt.json', '2000000 values', () => receiptWith(`"x":[${'{},'.repeat(20e6)}{}]`)],
    ['receipt.json', 'commands.0', () => receiptWith(`"commands":[${items(900_000, (n) => `{"k${n}":0}`)}]`)],
  ])('refuses a %s for "%s" within a heap of 512 MB', (name, cause, content) => {
    const command = [
      '--max-old-space-size=512',
      'dist/cli/main.js',
      'verify',
      folderOf({ [name]: content() }),
    ];
    const { status, stderr } = spawnSync(process.execPath, command, { encoding: 'utf8' });
    expect([status, stderr]).toEqual([2, expect.stringContaining(cause)]);
  });

  it.each([[[]], [['--json']]])('lets no name reach the terminal as control codes %j', async (flags) => {
    const name = '\u001b[2J\u009b\u202e\nProved';
    const log = match.log.replace('"Bob"', JSON.stringify(name));
    const { out } = await run(folderOf({ ...match.plain, 'match.log': log, 'bell\u0007': '' }), ...flags);
    expect(out).toContain('\\u001b[2J\\u009b\\u202e');
    expect(out.replaceAll('\n', '')).not.toMatch(/[\p{Cc}\u202e]/u);
    expect(out).not.toMatch(/^Proved/m);
  });
});

describe('the process', () => {
  const verifying = ['dist/cli/main.js', 'verify', folder];

  it('gives its verdict in 4 GB of address space @programs', () => {
    const { status, stdout } = spawnSync('bash', [
      '-c',
      'ulimit -v 4000000; exec "$@"',
      '-',
      process.execPath,
      ...verifying,
    ]);
    expect([status, String(stdout)]).toEqual([0, expect.stringContaining('Proved')]);
  });

  it.each(['throw new Error("boom")', 'Promise.reject(new Error("boom"))'])(
    'exits 3, and not 1, after %s',
    (crash) => {
      const { status, stderr } = spawnSync(process.execPath, [
        '--import',
        `data:text/javascript,console.log = () => { ${crash} }`,
        ...verifying,
      ]);
      expect([status, String(stderr)]).toEqual([3, expect.stringContaining('boom')]);
    },
  );
});
