import { setTimeout as sleep } from 'node:timers/promises';
import { Command } from 'commander';
import { isRetryable } from '../sdk/error.js';
import { EXIT_FAILED } from './exit-status.js';
import { follow } from './log-mirror.js';
import { readState, writeState } from './log-state.js';
import { parseServerUrl, wholeNumber } from './options.js';
import { printable } from './terminal.js';

interface Options {
  readonly url: string;
  readonly state: string;
  readonly every?: number;
}

/** False once the log has been caught. */
async function look({ url, state }: Options): Promise<boolean> {
  const known = await readState(state);
  const found = await follow(url, known);
  if ('misdeed' in found) {
    const lines = [found.misdeed, '', ...found.checkpoints.flatMap((note) => note.split('\n'))];
    console.log(lines.map(printable).join('\n'));
    return false;
  }
  if (found !== known) await writeState(state, found);
  const added = found.leaves.length - (known?.leaves.length ?? 0);
  console.log(
    printable(`${found.key.split('+')[0]}: ${found.leaves.length} entries, ${added} new, none changed.`),
  );
  return true;
}

async function watch(options: Options): Promise<void> {
  const { every } = options;
  const outlast = (error: unknown): true => {
    if (!(every && isRetryable(error))) throw error;
    console.error(`fairgammon: ${printable(error.message)}`);
    return true;
  };
  while (await look(options).catch(outlast)) {
    if (!every) return;
    await sleep(every * 1000);
  }
  process.exitCode = EXIT_FAILED;
}

export function logCommand(): Command {
  const command = new Command('log').description("follow a site's public log of results");
  command
    .command('watch')
    .description('mirror the log, and check that it has only grown since the last look')
    .requiredOption('--url <url>', 'the site', parseServerUrl)
    .requiredOption('--state <file>', 'the mirror, which is made if it is missing')
    .option('--every <seconds>', 'go on looking, instead of looking once', wholeNumber(1, 86_400))
    .addHelpText(
      'after',
      '\nExit status: 0 the log has only grown, 1 it contradicts itself, 2 it could not be checked.',
    )
    .action(watch);
  return command;
}
