import { availableParallelism } from 'node:os';
import { Command, Option } from 'commander';
import { Piscina } from 'piscina';
import { analyse } from '../engine/analysis/analyse.js';
import type { Analysis } from '../engine/analysis/analysis.js';
import type { MatchPosition } from '../engine/analysis/match-position.js';
import { PositionError } from '../engine/analysis/position-error.js';
import { readPosition } from '../engine/analysis/read-position.js';
import { contenders, type Rollout, rollOut, TRIALS, USUAL_SEED } from '../engine/analysis/rollout.js';
import { makeId } from '../engine/analysis/xgid.js';
import { packageFile } from '../platform/package-file.js';
import { makeAnalysisText } from './analyse-text.js';
import { EXIT_UNUSABLE_INPUT } from './exit-status.js';
import { wholeNumber } from './options.js';
import { progressMeter } from './progress-meter.js';
import { printable, printJson } from './terminal.js';

interface Options {
  readonly json?: boolean;
  readonly rollout?: boolean;
  readonly trials: number;
  readonly seed: number;
  readonly threads: number;
}

/** Ctrl-C stops it, and what it has found by then is printed. */
async function rollOutOnThreads(
  position: MatchPosition,
  analysis: Analysis,
  { trials, seed, threads }: Options,
): Promise<Rollout | undefined> {
  const filename = packageFile('dist/cli/rollout-worker.js').href;
  const pool = new Piscina({ filename, minThreads: threads, maxThreads: threads });
  const stopping = new AbortController();
  const stop = (): void => stopping.abort();
  const meter = progressMeter();
  process.on('SIGINT', stop);
  try {
    return await rollOut(position, contenders(analysis), {
      trials,
      seed,
      threads: Array.from({ length: threads }, () => (batch) => pool.run(batch)),
      signal: stopping.signal,
      onProgress: ({ rollout }) =>
        meter.show(`Rolled out ${rollout.trials} of ${trials} trials. Ctrl-C stops.`),
    });
  } finally {
    meter.clear();
    process.off('SIGINT', stop);
    await pool.destroy();
  }
}

async function run(words: string[], options: Options, command: Command): Promise<void> {
  const unknown = words.find((word) => /^--?[a-z]+(=\d*)?$/i.test(word));
  if (unknown) command.error(`error: unknown option '${unknown}'`);
  try {
    const position = readPosition(words.join(' '));
    const analysis = analyse(position);
    const rollout = options.rollout ? await rollOutOnThreads(position, analysis, options) : undefined;
    if (options.rollout && !rollout)
      console.error(`fairgammon: stopped before ${TRIALS.least} trials, so this is not a rollout.`);
    const result = rollout ?? analysis;
    if (options.json) printJson({ id: makeId(position), position, ...result });
    else console.log(makeAnalysisText(position, result));
  } catch (error) {
    if (!(error instanceof PositionError)) throw error;
    const { code, message } = error;
    if (options.json) printJson({ error: { code, message } });
    console.error(printable(`fairgammon: ${message}`));
    process.exitCode = EXIT_UNUSABLE_INPUT;
  }
}

function rolloutOption(
  flags: string,
  description: string,
  least: number,
  usual: number,
  most: number,
): Option {
  return new Option(flags, description)
    .argParser(wholeNumber(least, most))
    .default(usual)
    .implies({ rollout: true });
}

export function analyseCommand(): Command {
  return (
    new Command('analyse')
      .description('list the best plays of one position, or its cube equities')
      .argument('<id...>', 'an XGID, a GNU Backgammon ID, or an LNID for long nardy')
      .option('--rollout', 'play the position out many times, for a better estimate')
      .option('--json', 'print one JSON object')
      .addOption(
        rolloutOption('--trials <count>', 'games for each play', TRIALS.least, TRIALS.usual, TRIALS.most),
      )
      .addOption(rolloutOption('--seed <number>', "seed of the rollout's dice", 0, USUAL_SEED, 2 ** 32))
      .addOption(rolloutOption('--threads <count>', 'cores to roll out on', 1, availableParallelism(), 256))
      // An XGID without its name begins with a hyphen.
      .allowUnknownOption()
      .addHelpText('after', '\nExit status: 0, or 2 for a bad ID or an impossible position.')
      .action(run)
  );
}
