import { Argument, program } from 'commander';
import { parseCount } from '../../scripts/train/count.js';
import { seededRandom } from '../../scripts/train/random.js';
import type { Level } from '../../src/bot/index.js';
import { VARIANTS, type Variant } from '../../src/rules/index.js';
import { type Contestant, computer, randomPlayer, Stopwatch } from './contestant.js';
import { withGnubg } from './gnubg.js';
import { winInterval } from './interval.js';
import { nardyHeuristic } from './nardy-heuristic.js';
import { playMatch } from './referee.js';

type Name = Level | 'gnubg' | 'heuristic' | 'random';

interface Contest {
  readonly players: readonly [Name, Name];
  readonly count: number;
  /** Points to a match with the cube. Without it, single cubeless games. */
  readonly length?: number;
  /** The least share that the first player must win. */
  readonly target?: number;
}

interface Options {
  readonly seed: string;
  readonly limit?: number;
}

const BETWEEN_LEVELS: readonly Contest[] = [
  { players: ['expert', 'intermediate'], count: 400 },
  { players: ['intermediate', 'beginner'], count: 1000 },
  { players: ['beginner', 'random'], count: 1000 },
];

const CONTESTS: Readonly<Record<Variant, readonly Contest[]>> = {
  backgammon: [
    { players: ['expert', 'gnubg'], count: 2000, target: 0.42 },
    { players: ['expert', 'gnubg'], count: 200, length: 5 },
    ...BETWEEN_LEVELS,
  ],
  'long-nardy': [
    { players: ['expert', 'heuristic'], count: 1000, target: 0.7 },
    { players: ['heuristic', 'random'], count: 1000 },
    ...BETWEEN_LEVELS,
  ],
};

function percent(share: number): string {
  return `${(100 * share).toFixed(1)}%`;
}

function withContestant<T>(
  name: Name,
  seed: string,
  stopwatch: Stopwatch,
  use: (contestant: Contestant) => Promise<T>,
): Promise<T> {
  if (name === 'gnubg') return withGnubg(use);
  if (name === 'heuristic') return use(nardyHeuristic);
  if (name === 'random') return use(randomPlayer(seededRandom(`${seed} random player`)));
  return use(computer(name, name === 'expert' ? stopwatch : undefined));
}

async function hold(
  variant: Variant,
  contest: Contest,
  { seed, limit }: Options,
  stopwatch: Stopwatch,
): Promise<void> {
  const { players, length = 1, target } = contest;
  const count = Math.min(contest.count, limit ?? contest.count);
  const title = `${variant}: ${players.join(' against ')}, ${length === 1 ? 'cubeless games' : `${length}-point matches`}`;
  let wins = 0;
  await withContestant(players[0], seed, stopwatch, (first) =>
    withContestant(players[1], seed, stopwatch, async (second) => {
      for (let match = 0; match < count; match++) {
        if (await playMatch(variant, length, [first, second], seededRandom(`${seed} ${title} ${match}`)))
          wins++;
      }
    }),
  );
  const interval = winInterval(wins, count).map(percent).join(' to ');
  console.log(`${title}: won ${wins} of ${count}, ${percent(wins / count)} (95% interval ${interval})`);
  if (target === undefined) return;
  const isMet = wins / count >= target;
  console.log(`  target ${percent(target)}: ${isMet ? 'met' : 'MISSED'}`);
  if (!isMet) process.exitCode = 1;
}

function reportTimes(variant: Variant, stopwatch: Stopwatch): void {
  const times = stopwatch.sorted();
  const at = (share: number): string => `${times[Math.floor(share * (times.length - 1))]?.toFixed(1)} ms`;
  console.log(
    `${variant}: ${times.length} expert decisions, median ${at(0.5)}, 99.9% within ${at(0.999)}, slowest ${at(1)}`,
  );
}

async function run(only: Variant | undefined, options: Options): Promise<void> {
  for (const variant of only ? [only] : VARIANTS) {
    const stopwatch = new Stopwatch();
    for (const contest of CONTESTS[variant]) await hold(variant, contest, options, stopwatch);
    reportTimes(variant, stopwatch);
  }
}

await program
  .name('npm run bench:strength --')
  .description('Measure how well and how fast the computer plays.')
  .addArgument(new Argument('[variant]', 'only this variant').choices(VARIANTS))
  .option('--limit <count>', 'at most this many games or matches in each contest', parseCount)
  .option('--seed <text>', 'seed of the dice', 'strength')
  .action(run)
  .parseAsync();
