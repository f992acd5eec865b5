import { blend, type Outcomes, RESULTS } from '../bot/outcomes.js';
import { type Analysis, type Candidate, chancesOf, cubeAnalysis, rounded } from './analysis.js';
import { type MatchPosition, situationOf } from './match-position.js';
import type { Batch, Line, Sample } from './trial.js';

/** Fewer than the least say too little about their own spread. */
export const TRIALS = { least: 36, usual: 1296, most: 1_000_000 } as const;
/** The same everywhere, so that whoever opens a shared position gets the same rollout. */
export const USUAL_SEED = 1;
const BATCH_TRIALS = 6;
const Z_95 = 1.96;

/** The two best plays are always rolled out, and up to this many if they are this close to the best. */
const CONTENDERS = { most: 4, within: 0.05 };

export type Rollout = Analysis & { readonly rollout: { readonly trials: number; readonly seed: number } };

export interface RolloutOptions {
  readonly trials: number;
  readonly seed: number;
  /** One for each thread. Each is given a new batch when it has played the last. */
  readonly threads: readonly ((batch: Batch) => Promise<Sample[][]>)[];
  /** Stops it, with the trials that are done. */
  readonly signal?: AbortSignal;
  onProgress?(soFar: Rollout): void;
}

/** The running mean and spread of one line, by Welford's method. */
class Estimate {
  equity = 0;
  outcomes: Outcomes = RESULTS.map(() => 0);
  #trials = 0;
  #squares = 0;

  add({ equity, outcomes }: Sample): void {
    const before = this.equity;
    this.#trials++;
    this.equity += (equity - before) / this.#trials;
    this.#squares += (equity - before) * (equity - this.equity);
    this.outcomes = blend(this.outcomes, outcomes, 1 / this.#trials);
  }

  get margin(): number {
    return rounded(Z_95 * Math.sqrt(this.#squares / (this.#trials - 1) / this.#trials));
  }
}

/** The part of an analysis that is worth rolling out. Plays that are `wanted` stay, however bad. */
export function contenders(analysis: Analysis, wanted: (play: Candidate) => boolean = () => false): Analysis {
  if ('cube' in analysis) return analysis;
  const floor = (analysis.plays[0]?.equity ?? 0) - CONTENDERS.within;
  const contends = (play: Candidate, rank: number): boolean =>
    rank < 2 || (rank < CONTENDERS.most && play.equity > floor) || wanted(play);
  return { plays: analysis.plays.filter(contends) };
}

function linesOf(analysis: Analysis): Line[] {
  if ('plays' in analysis) return analysis.plays.map(({ steps }) => steps);
  return analysis.cube.take === null ? ['no-double'] : ['no-double', 'take'];
}

function revised(analysis: Analysis, estimates: readonly Estimate[]): Analysis {
  if ('cube' in analysis) {
    const [noDouble = new Estimate(), take] = estimates;
    const margins = { noDouble: noDouble.margin, take: take?.margin ?? null };
    return { cube: { ...cubeAnalysis(noDouble.equity, take?.equity ?? null, noDouble.outcomes), margins } };
  }
  const plays = analysis.plays.map((play, line) => {
    const { equity, margin, outcomes } = estimates[line] ?? new Estimate();
    return { ...play, equity: rounded(equity), margin, chances: chancesOf(outcomes) };
  });
  return { plays: plays.sort((first, second) => second.equity - first.equity) };
}

/**
 * Rolls out every play of the analysis, or its cube decision. Trials are counted in their order, whichever thread
 * finishes first, so the result follows from the seed and the number of trials alone. Undefined if it is stopped
 * before the least number of trials.
 */
export async function rollOut(
  position: MatchPosition,
  analysis: Analysis,
  { trials, seed, threads, signal, onProgress }: RolloutOptions,
): Promise<Rollout | undefined> {
  const common = { situation: situationOf(position), lines: linesOf(analysis), seed };
  const estimates = common.lines.map(() => new Estimate());
  const waiting = new Map<number, Sample[][]>();
  let [handedOut, counted] = [0, 0];
  let soFar: Rollout | undefined;

  const count = (): void => {
    for (let batch = waiting.get(counted); batch; batch = waiting.get(counted)) {
      waiting.delete(counted);
      for (const samples of batch)
        for (const [line, sample] of samples.entries()) estimates[line]?.add(sample);
      counted += batch.length;
    }
    if (counted < TRIALS.least) return;
    soFar = { ...revised(analysis, estimates), rollout: { trials: counted, seed } };
    onProgress?.(soFar);
  };
  await Promise.all(
    threads.map(async (play) => {
      while (handedOut < trials && !signal?.aborted) {
        const first = handedOut;
        handedOut = Math.min(first + BATCH_TRIALS, trials);
        waiting.set(first, await play({ ...common, first, count: handedOut - first }));
        count();
      }
    }),
  );
  return soFar;
}
