import { seededRandom } from '../../scripts/train/random.js';
import type { Level } from '../../src/engine/bot/index.js';
import type { Variant } from '../../src/game/rules/index.js';
import { type Contestant, computer, randomPlayer, Stopwatch } from './contestant.js';
import { withGnubg } from './gnubg.js';
import { winInterval } from './interval.js';
import { nardyHeuristic } from './nardy-heuristic.js';
import { playMatch } from './referee.js';
import { percent, reportTarget } from './target.js';

export const RIVALS = ['gnubg', 'heuristic', 'intermediate', 'beginner', 'random'] as const;
type Name = Level | (typeof RIVALS)[number];

interface Contest {
  readonly players: readonly [Name, Name];
  readonly count: number;
  /** The least share that the first player must win. */
  readonly target?: number;
}

export interface Options {
  readonly seed: string;
  readonly limit?: number;
  readonly against?: Name;
}

const BETWEEN_LEVELS: readonly Contest[] = [
  { players: ['expert', 'intermediate'], count: 400 },
  { players: ['intermediate', 'beginner'], count: 1000 },
  { players: ['beginner', 'random'], count: 1000 },
];

const CONTESTS: Readonly<Record<Variant, readonly Contest[]>> = {
  backgammon: [{ players: ['expert', 'gnubg'], count: 4000, target: 0.5 }, ...BETWEEN_LEVELS],
  'long-nardy': [
    { players: ['expert', 'heuristic'], count: 1000, target: 0.7 },
    { players: ['heuristic', 'random'], count: 1000 },
    ...BETWEEN_LEVELS,
  ],
};

async function withContestant<T>(
  name: Name,
  seed: string,
  stopwatch: Stopwatch,
  use: (contestant: Contestant) => Promise<T>,
): Promise<T> {
  if (name === 'gnubg') return withGnubg(0, use);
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
  const { players, target } = contest;
  const count = Math.min(contest.count, limit ?? contest.count);
  const title = `${variant}: ${players.join(' against ')}, cubeless games`;
  let wins = 0;
  await withContestant(players[0], seed, stopwatch, (first) =>
    withContestant(players[1], seed, stopwatch, async (second) => {
      for (let match = 0; match < count; match++) {
        const { isWon } = await playMatch(
          variant,
          1,
          [first, second],
          seededRandom(`${seed} ${title} ${match}`),
        );
        if (isWon) wins++;
      }
    }),
  );
  const interval = winInterval(wins, count).map(percent).join(' to ');
  const result = `${title}: won ${wins} of ${count}, ${percent(wins / count)} (95% interval ${interval})`;
  if (target === undefined) console.log(result);
  else reportTarget(result, percent(target), wins / count >= target);
}

function reportTimes(variant: Variant, stopwatch: Stopwatch): void {
  const times = stopwatch.sorted();
  const at = (share: number): string => `${times[Math.floor(share * (times.length - 1))]?.toFixed(1)} ms`;
  console.log(
    `${variant}: ${times.length} expert decisions, median ${at(0.5)}, 99.9% within ${at(0.999)}, slowest ${at(1)}`,
  );
}

export async function holdContests(variant: Variant, options: Options): Promise<void> {
  const stopwatch = new Stopwatch();
  const contests = CONTESTS[variant].filter(({ players: [, rival] }) => (options.against ?? rival) === rival);
  for (const contest of contests) await hold(variant, contest, options, stopwatch);
  if (contests.some(({ players }) => players[0] === 'expert')) reportTimes(variant, stopwatch);
}
