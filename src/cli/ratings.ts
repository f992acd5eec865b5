import { Command } from 'commander';
import { checkRatings } from '../capabilities/ratings/check.js';
import { EXIT_FAILED } from './exit-status.js';
import { parseServerUrl } from './options.js';
import { printable } from './terminal.js';

async function check({ url }: { url: string }): Promise<void> {
  const found = await checkRatings(url);
  if ('difference' in found) {
    console.log(printable(found.difference));
    process.exitCode = EXIT_FAILED;
    return;
  }
  const lines = [
    `Ratings: ${found.ratings}. Rated results: ${found.results}. Corrections: ${found.corrections.length}.`,
    'Every result is in the public log, and every rating follows from the entries to the last digit.',
    ...found.corrections.map(
      ({ member, variant, points, reason }) =>
        `On an admin's word: member ${member}, ${variant}, ${points} points: ${reason}`,
    ),
    'A result that the site has left out shows only to its players, as a match with no change of rating.',
  ];
  console.log(lines.map(printable).join('\n'));
}

export function ratingsCommand(): Command {
  const command = new Command('ratings').description("check a site's ratings");
  command
    .command('check')
    .description('recompute every rating from the rated results, and hold those against the public log')
    .requiredOption('--url <url>', 'the site', parseServerUrl)
    .addHelpText('after', '\nExit status: 0 all agrees, 1 something differs, 2 it could not be checked.')
    .action(check);
  return command;
}
