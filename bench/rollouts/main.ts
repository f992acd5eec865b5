import { program } from 'commander';
import { parseCount } from '../../scripts/train/count.js';
import { analyse } from '../../src/engine/analysis/analyse.js';
import type { Candidate } from '../../src/engine/analysis/analysis.js';
import type { MatchPosition } from '../../src/engine/analysis/match-position.js';
import { readPosition } from '../../src/engine/analysis/read-position.js';
import { rollOut, TRIALS } from '../../src/engine/analysis/rollout.js';
import { type Batch, playBatch } from '../../src/engine/analysis/trial.js';
import { reportTarget } from '../strength/target.js';
import { type Estimate, gnubgRollout } from './gnubg-rollout.js';
import { POSITIONS } from './positions.js';

interface Options {
  readonly trials: number;
  readonly seed: number;
}

const threads = [async (batch: Batch) => playBatch(batch)];

function playCalled(notation: string, plays: readonly Candidate[]): Candidate {
  const sorted = (text: string): string => text.split(' ').sort().join(' ');
  const play = plays.find((each) => sorted(each.notation) === sorted(notation));
  if (!play) throw new Error(`${notation} is not among our candidates.`);
  return play;
}

/** Of the same lines as theirs, in the same order. */
async function ownRollout(
  position: MatchPosition,
  theirs: readonly Estimate[],
  options: Options,
): Promise<Omit<Estimate, 'line'>[]> {
  const analysis = analyse(position);
  const chosen =
    'plays' in analysis ? { plays: theirs.map(({ line }) => playCalled(line, analysis.plays)) } : analysis;
  const result = await rollOut(position, chosen, { ...options, threads });
  if (!result) throw new Error(`A rollout needs at least ${TRIALS.least} trials.`);
  if ('plays' in result) return theirs.map(({ line }) => ({ margin: 0, ...playCalled(line, result.plays) }));
  const { noDouble, take, margins } = result.cube;
  return [
    { equity: noDouble, margin: margins?.noDouble ?? 0 },
    { equity: take ?? Number.NaN, margin: margins?.take ?? 0 },
  ];
}

function shown({ equity, margin }: Omit<Estimate, 'line'>): string {
  return `${equity.toFixed(3).padStart(6)} ±${margin.toFixed(3)}`;
}

async function compare(options: Options): Promise<void> {
  const gaps: { gap: number; allowed: number; id: string }[] = [];
  for (const id of POSITIONS) {
    const position = readPosition(id);
    const theirs = gnubgRollout(id, position.roll ? 'move' : 'cube', options.trials, options.seed);
    const ours = await ownRollout(position, theirs, options);
    console.log(id);
    for (const [at, their] of theirs.entries()) {
      const our = ours[at] ?? { equity: Number.NaN, margin: 0 };
      const [gap, allowed] = [our.equity - their.equity, our.margin + their.margin];
      gaps.push({ gap, allowed, id });
      const remark = Math.abs(gap) <= allowed ? '' : '  apart';
      console.log(`  ${their.line.padEnd(28)} ours ${shown(our)}  GNU Backgammon ${shown(their)}${remark}`);
    }
  }
  const mean = (of: (each: (typeof gaps)[number]) => number): string =>
    (gaps.reduce((sum, each) => sum + of(each), 0) / gaps.length).toFixed(4);
  console.log(
    `${gaps.length} equities of ${options.trials} trials. Ours less theirs: ${mean(({ gap }) => gap)} on average, ` +
      `${mean(({ gap }) => Math.abs(gap))} in size. The two errors add up to ${mean(({ allowed }) => allowed)}.`,
  );
  const agreeing = POSITIONS.filter((id) =>
    gaps.every((each) => each.id !== id || Math.abs(each.gap) <= each.allowed),
  ).length;
  reportTarget(
    `positions that agree within the two errors: ${agreeing} of ${POSITIONS.length}`,
    'all',
    agreeing === POSITIONS.length,
  );
}

await program
  .name('npm run bench:rollouts --')
  .description("Compare our rollouts with GNU Backgammon's.")
  .option('--trials <count>', 'games for each play, in each program', parseCount, TRIALS.usual)
  .option('--seed <number>', 'seed of the dice', parseCount, 1)
  .action(compare)
  .parseAsync();
