import { Command } from 'commander';
import { InputError, verify } from '../verify/index.js';
import { checkTournament } from '../verify/tournament/check.js';
import { EXIT_FAILED, EXIT_UNUSABLE_INPUT } from './exit-status.js';
import { tournamentAmong } from './read-download.js';
import { readFiles } from './read-files.js';
import { printable, printJson } from './terminal.js';
import { makeReportText } from './verify-report.js';
import { makeTournamentText } from './verify-tournament.js';

interface Options {
  readonly password?: string;
  readonly json?: boolean;
  readonly key?: string[];
}

async function run(paths: string[], { password, json, key: pinnedKeys }: Options): Promise<void> {
  try {
    const tournament = await tournamentAmong(paths);
    const report = tournament
      ? await checkTournament(tournament.download, {
          receipts: await readFiles(tournament.added),
          pinnedKeys,
        })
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
      "archives, match log, record, receipts or journals, or a folder of them; or a tournament's ZIP and receipts",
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
