import { Argument, Option, program } from 'commander';
import { parseCount } from '../../scripts/train/count.js';
import { measureAgreement } from './agreement.js';
import { holdContests, type Options, RIVALS } from './contests.js';
import { measureAgainstCommit } from './earlier-expert.js';
import { measureErrorRate } from './error-rate.js';
import { measureMoneyGames } from './money.js';
import { measureSpeed } from './speed.js';

type Settings = Options & { readonly files?: string[]; readonly commit: string };

const MEASURES: Readonly<Record<string, (settings: Settings) => Promise<void> | void>> = {
  backgammon: (settings) => holdContests('backgammon', settings),
  'long-nardy': (settings) => holdContests('long-nardy', settings),
  money: (settings) => measureMoneyGames(settings),
  earlier: (settings) => measureAgainstCommit(settings.commit, settings),
  errors: ({ seed, limit }) => measureErrorRate(seed, limit),
  agreement: ({ files = [] }) => measureAgreement(files),
  speed: ({ seed }) => measureSpeed(seed),
};

async function run(only: string | undefined, settings: Settings): Promise<void> {
  for (const name of only ? [only] : Object.keys(MEASURES)) await MEASURES[name]?.(settings);
}

await program
  .name('npm run bench:strength --')
  .description('Measure how well and how fast the computer plays and reviews.')
  .addArgument(new Argument('[measure]', 'only this one').choices(Object.keys(MEASURES)))
  .addOption(new Option('--against <player>', 'only the contests against this player').choices(RIVALS))
  .option('--limit <count>', 'at most this many games or matches in each contest', parseCount)
  .option('--seed <text>', 'seed of the dice', 'strength')
  .option('--commit <name>', 'the commit whose expert is the earlier one', '5fe8035')
  .option('--files <path...>', 'the .mat files to measure agreement on')
  .action(run)
  .parseAsync();
