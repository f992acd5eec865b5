import { Command } from 'commander';
import { OperatorError } from '../platform/operator-error.js';
import { InputError } from '../verify/index.js';
import { EXIT_FAILED } from './exit-status.js';
import { readState } from './log-state.js';
import { parseServerUrl } from './options.js';
import { type Agreement, checkRatings } from './ratings-check/check.js';
import { readFiles } from './read-files.js';
import { printable } from './terminal.js';

interface Options {
  readonly url: string;
  readonly mirror?: string;
  readonly partial?: boolean;
}

function linesOf(found: Agreement, hasMirror: boolean): string[] {
  const { ratings, results, corrections, receipts, unreceipted } = found;
  return [
    `Ratings: ${ratings}. Rated results: ${results}. Corrections: ${corrections.length}.`,
    'Every result is that of a verified match in the public log, and the tables and leaderboards follow from the entries to the last digit.',
    ...receipts.map((file) => `Agrees with your receipt: ${file}`),
    ...found.unused.map((file) => `No receipt of a rated match: ${file}`),
    ...found.warnings.map((warning) => `Warning: ${warning}`),
    ...(unreceipted.length > 0
      ? [`Rated in your name, with no receipt among your files: match ${unreceipted.join(', ')}`]
      : []),
    ...corrections.map(
      ({ member, variant, points, reason }) =>
        `On an admin's word: member ${member}, ${variant}, ${points} points: ${reason}`,
    ),
    ...found.unlisted.map(
      ({ member, variant }) =>
        `On the site's word: member ${member} is off the ${variant} leaderboard as suspended or deleted.`,
    ),
    "On the site's word: the members' names, and that it has not left out or made up a match of which you gave no receipt.",
    hasMirror
      ? 'The public log still has every entry of your mirror.'
      : 'A public log that was remade shows only against a mirror or a receipt.',
  ];
}

async function check(paths: string[], options: Options): Promise<void> {
  const mirror = options.mirror === undefined ? undefined : await readState(options.mirror);
  if (options.mirror !== undefined && !mirror)
    throw new OperatorError(`There is no mirror in ${options.mirror}. "log watch" makes one.`);
  const found = await readFiles(paths)
    .then((receipts) => checkRatings(options.url, { receipts, mirror, isPartial: options.partial }))
    .catch((error) => {
      // These quote the site's answers and the user's files.
      throw error instanceof InputError || error instanceof OperatorError
        ? new OperatorError(printable(error.message))
        : error;
    });
  const lines = 'difference' in found ? [found.difference] : linesOf(found, mirror !== undefined);
  console.log(lines.map(printable).join('\n'));
  if ('difference' in found) process.exitCode = EXIT_FAILED;
}

export function ratingsCommand(): Command {
  const command = new Command('ratings').description("check a site's ratings");
  command
    .command('check')
    .description('verify every rated match, hold it against the public log, and recompute every rating')
    .argument('[receipt...]', 'your receipts, or a folder of them: a result that is left out then shows')
    .requiredOption('--url <url>', 'the site', parseServerUrl)
    .option('--mirror <file>', 'the state file of "log watch": a log that was remade then shows')
    .option('--partial', 'you lack some of your receipts: only list the matches in your name that have none')
    .addHelpText('after', '\nExit status: 0 all agrees, 1 something differs, 2 it could not be checked.')
    .action(check);
  return command;
}
