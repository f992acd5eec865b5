import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { Argument, program } from 'commander';
import writeFileAtomic from 'write-file-atomic';
import { makeWeightsFile, readWeightsFile } from '../../src/engine/bot/weights-file.js';
import { VARIANTS, type Variant } from '../../src/game/rules/index.js';
import { assemble } from './assemble.js';
import { parseCount } from './count.js';
import { startLearner } from './learner.js';
import { seededRandom } from './random.js';
import { train } from './training.js';

/** The length of the runs that made the weights in src/engine/bot/weights. */
const GAMES: Readonly<Record<Variant, number>> = { backgammon: 180_000, 'long-nardy': 84_000 };
const GAMES_BETWEEN_SAVES = 1000;

interface Options {
  readonly games?: number;
  readonly seed: string;
  readonly out?: string;
  readonly resume?: boolean;
}

async function run(variant: Variant, { games = GAMES[variant], seed, out, resume }: Options): Promise<void> {
  const file = out ?? fileURLToPath(new URL(`../../src/engine/bot/weights/${variant}.json`, import.meta.url));
  const saved = resume ? JSON.parse(readFileSync(file, 'utf8')) : undefined;
  if (saved && saved.variant !== variant) program.error(`${file} is not for ${variant}.`);
  const played: number = saved?.games ?? 0;
  const random = seededRandom(`${seed} ${played}`);
  const learner = startLearner(new WebAssembly.Module(await assemble('learner', 'vector')), variant, random);
  if (saved) readWeightsFile(saved, learner.weights);

  for (const progress of train(learner, played, games, random)) {
    if (progress.games % GAMES_BETWEEN_SAVES !== 0 && progress.games !== games) continue;
    const contents = { variant, games: progress.games, seed, ...makeWeightsFile(learner.weights) };
    writeFileAtomic.sync(file, `${JSON.stringify(contents)}\n`);
    const seconds = (process.cpuUsage().user / 1e6).toFixed(0);
    console.log(
      `${progress.games} games, ${seconds} s of processor time, deeper search missed by ${progress.miss.toFixed(4)}`,
    );
  }
}

await program
  .name('npm run train --')
  .description("Train a variant's networks by self-play.")
  .addArgument(new Argument('<variant>').choices(VARIANTS))
  .option('--games <count>', 'games in the whole run (default: as for the shipped weights)', parseCount)
  .option('--seed <text>', 'the same seed and count give the same weights', 'fairgammon')
  .option('--out <file>', 'where to write the weights (default: over the shipped ones)')
  .option('--resume', 'go on from the weights in that file, instead of starting from nothing')
  .action(run)
  .parseAsync();
