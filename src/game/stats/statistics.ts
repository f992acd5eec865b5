/// <reference path="./jstat.d.ts" />
import jStat from 'jstat';
import { OUTCOMES } from '../dice/index.js';
import type { DiceCounts } from './counts.js';

/** Counts beside what fair dice give on average. */
export interface Fit {
  readonly observed: readonly number[];
  readonly expected: readonly number[];
  /** Of a chi-square test. Null while there are too few throws for it to be trusted. */
  readonly pValue: number | null;
}

export interface DiceStatistics {
  readonly throws: number;
  /** 1:1, 1:2, … 6:6. */
  readonly outcomes: Fit;
  /** 1 to 6, over both dice. */
  readonly faces: Fit;
  /** Doubles, then all other throws. */
  readonly doubles: Fit;
  /** Streaks of exactly 1, 2, … doubles. The last class holds the longer ones too. */
  readonly streaks: Fit;
}

const LEAST_EXPECTED = 5;

function sum(counts: readonly number[]): number {
  return counts.reduce((total, count) => total + count, 0);
}

function chiSquareTest(observed: readonly number[], expected: readonly number[]): number | null {
  if (expected.length < 2 || expected.some((count) => count < LEAST_EXPECTED)) return null;
  const statistic = sum(expected.map((count, index) => ((observed[index] ?? 0) - count) ** 2 / count));
  return Math.max(0, 1 - jStat.chisquare.cdf(statistic, expected.length - 1));
}

function fitTo(observed: readonly number[], chances: readonly number[]): Fit {
  const expected = chances.map((chance) => chance * sum(observed));
  return { observed, expected, pValue: chiSquareTest(observed, expected) };
}

/** Tests how long the streaks are, given how many there are. Rare lengths are pooled with the next shorter. */
function streakFit({ streaks, expectedStreaks }: DiceCounts): Fit {
  const scale = sum(streaks) / (sum(expectedStreaks) || 1);
  const scaled = expectedStreaks.map((count) => count * scale);
  const last = Math.max(
    0,
    scaled.findLastIndex((_, index) => sum(scaled.slice(index)) >= LEAST_EXPECTED),
  );
  const pool = (counts: readonly number[]): number[] => [...counts.slice(0, last), sum(counts.slice(last))];
  return { observed: streaks, expected: expectedStreaks, pValue: chiSquareTest(pool(streaks), pool(scaled)) };
}

export function diceStatistics(counts: DiceCounts): DiceStatistics {
  const { outcomes } = counts;
  const throws = sum(outcomes);
  const countWhere = (test: (first: number, second: number) => boolean): number =>
    sum(outcomes.filter((_, index) => test(Math.floor(index / 6), index % 6)));
  const faces = Array.from(
    { length: 6 },
    (_, face) => countWhere((first) => first === face) + countWhere((_first, second) => second === face),
  );
  const doubles = countWhere((first, second) => first === second);
  return {
    throws,
    outcomes: fitTo(outcomes, new Array<number>(OUTCOMES).fill(1 / OUTCOMES)),
    faces: fitTo(faces, new Array<number>(6).fill(1 / 6)),
    doubles: fitTo([doubles, throws - doubles], [1 / 6, 5 / 6]),
    streaks: streakFit(counts),
  };
}
