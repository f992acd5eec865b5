import { createReadStream } from 'node:fs';
import { readdir, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { Command } from 'commander';
import { checkTournament } from '../capabilities/tournaments/check/check.js';
import { INPUT_LIMITS, InputError, type InputFile, verify } from '../verify/index.js';
import { EXIT_FAILED, EXIT_UNUSABLE_INPUT } from './exit-status.js';
import { printable } from './terminal.js';
import { makeReportText } from './verify-report.js';
import { makeTournamentText, shelfAt } from './verify-tournament.js';

interface Options {
  readonly password?: string;
  readonly json?: boolean;
  readonly key?: string[];
}

async function filesAt(path: string): Promise<string[]> {
  if (!(await stat(path)).isDirectory()) return [path];
  const entries = await readdir(path, { withFileTypes: true });
  const files = entries.filter((entry) => entry.isFile() || entry.isSymbolicLink());
  return files.map(({ name }) => join(path, name)).sort();
}

async function orUnreadable<Result>(file: string, reading: Promise<Result>): Promise<Result> {
  try {
    return await reading;
  } catch (error) {
    throw new InputError('malformed', {
      file,
      cause: error instanceof Error ? error.message : String(error),
    });
  }
}

/** Reads only just past each limit, which is enough for `verify` to refuse the input. */
async function readFiles(paths: readonly string[]): Promise<InputFile[]> {
  const names = await Promise.all(paths.map((path) => orUnreadable(path, filesAt(path))));
  const files: InputFile[] = [];
  let total = 0;
  for (const name of new Set(names.flat())) {
    const bytes = await orUnreadable(name, buffer(createReadStream(name, { end: INPUT_LIMITS.fileBytes })));
    total += bytes.length;
    if (files.push({ name, bytes }) > INPUT_LIMITS.files || total > INPUT_LIMITS.totalBytes) break;
  }
  return files;
}

function printJson(value: unknown): void {
  console.log(printable(JSON.stringify(value)));
}

async function run(paths: string[], { password, json, key: pinnedKeys }: Options): Promise<void> {
  try {
    const [only = '', another] = paths;
    const shelf = another === undefined && (await shelfAt(only));
    const report = shelf
      ? await checkTournament(shelf, { pinnedKeys })
      : await verify({ files: await readFiles(paths), password, pinnedKeys });
    if (json) printJson(report);
    else console.log('kind' in report ? makeTournamentText(report) : makeReportText(report));
    if (report.verdict === 'failed') process.exitCode = EXIT_FAILED;
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const { code, message, values } = error;
    if (json) printJson({ error: { code, message, values } });
    console.error(`fairgammon: ${printable(message)}`);
    process.exitCode = EXIT_UNUSABLE_INPUT;
  }
}

export function verifyCommand(): Command {
  return new Command('verify')
    .description(
      'check the dice and moves of a finished match, a tournament or an offline game, without any server',
    )
    .argument(
      '<path...>',
      "archives, match log, record, receipts or journals, or a folder of them; or a tournament's ZIP",
    )
    .option('--password <password>', 'the password of the archives, if no file holds it')
    .option('--key <key...>', "the server's public keys, or their ids: any other key fails")
    .option('--json', 'print the report as one JSON object')
    .addHelpText(
      'after',
      '\nExit status: 0 proved or consistent, 1 failed, 2 input that cannot be used, 3 a crash.',
    )
    .action(run);
}
