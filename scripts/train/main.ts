import { writeFileSync } from 'node:fs';
import { Argument, program } from 'commander';
import { Evaluator } from '../../src/bot/evaluator.js';
import { makeWeightsFile } from '../../src/bot/weights-file.js';
import { startPosition, VARIANTS, type Variant } from '../../src/rules/index.js';
import { parseCount } from './count.js';
import { train } from './self-play.js';

/** The length of the runs that made the weights in src/bot/weights. */
const GAMES: Readonly<Record<Variant, number>> = { backgammon: 100_000, 'long-nardy': 16_000 };
const REPORTS = 20;

interface Options {
  readonly games?: number;
  readonly seed: string;
  readonly out?: string;
}

function run(variant: Variant, { games = GAMES[variant], seed, out }: Options): void {
  const file = out ?? new URL(`../../src/bot/weights/${variant}.json`, import.meta.url);
  let played = 0;
  for (const network of train(variant, games, seed)) {
    if (++played % Math.ceil(games / REPORTS) !== 0 && played !== games) continue;
    writeFileSync(file, `${JSON.stringify({ variant, games: played, seed, ...makeWeightsFile(network) })}\n`);
    const opening = new Evaluator(variant, network).beforeRoll(startPosition(variant));
    const chances = opening.map((chance) => chance.toFixed(3)).join(' ');
    console.log(
      `${played} games, ${process.uptime().toFixed(0)} s, chances of -3 to +3 at the start: ${chances}`,
    );
  }
}

program
  .name('npm run train --')
  .description("Train a variant's network from nothing, by self-play.")
  .addArgument(new Argument('<variant>').choices(VARIANTS))
  .option('--games <count>', 'games to play (default: as in the run behind the shipped weights)', parseCount)
  .option('--seed <text>', 'the same seed and count give the same weights', 'fairgammon')
  .option('--out <file>', 'where to write the weights (default: over the shipped ones)')
  .action(run)
  .parse();
