import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { Command } from 'commander';
import writeFileAtomic from 'write-file-atomic';
import * as z from 'zod';
import { openCheckpoint } from '../game/record/public-log/checkpoint.js';
import { signedCheckpointSchema } from '../game/record/public-log/inclusion.js';
import { OperatorError, toError } from '../platform/operator-error.js';
import { isRetryable } from '../sdk/error.js';
import { EXIT_FAILED } from './exit-status.js';
import { follow, isTreeOf, type Mirror } from './log-mirror.js';
import { parseServerUrl, wholeNumber } from './options.js';
import { printable } from './terminal.js';

const STATE_FORMAT = { format: 'fairgammon-log-mirror', version: 1 } as const;

const stateSchema = signedCheckpointSchema.extend({
  format: z.literal(STATE_FORMAT.format),
  version: z.literal(STATE_FORMAT.version),
  leaves: z.array(z.string()),
});

interface Options {
  readonly url: string;
  readonly state: string;
  readonly every?: number;
}

/** A state that is not true to its own checkpoint would accuse an honest site. */
export async function readState(file: string): Promise<Mirror | undefined> {
  const unusable = (cause: string): OperatorError =>
    new OperatorError(`${file} is no state of "log watch" that this version can use: ${cause}.`);
  const bytes =
    existsSync(file) &&
    (await readFile(file).catch((error) => Promise.reject(unusable(toError(error).message))));
  if (!bytes || bytes.length === 0) return undefined;
  const json = await new Response(bytes).json().catch(() => Promise.reject(unusable('it is not JSON')));
  const { data: mirror } = stateSchema.safeParse(json);
  if (!mirror) throw unusable('it is of another format or version');
  const checkpoint = await openCheckpoint(mirror.checkpoint, mirror.key);
  if (checkpoint?.size !== mirror.leaves.length || !isTreeOf(checkpoint, mirror.leaves))
    throw unusable('it has been changed');
  return mirror;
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
  if (found !== known) {
    await writeFileAtomic(state, JSON.stringify({ ...STATE_FORMAT, ...found }, null, 1)).catch((error) => {
      throw new OperatorError(`Cannot write ${state}: ${toError(error).message}.`);
    });
  }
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
