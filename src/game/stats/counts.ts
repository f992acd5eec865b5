import { OUTCOMES } from '../dice/index.js';
import type { Throw } from '../rules/index.js';

/** Streaks of this many doubles or more are counted together. */
export const LONGEST_STREAK = 5;

const DOUBLE = 1 / 6;

/** All that the statistics need of any number of throws. It is plain JSON, and counts can be added up. */
export interface DiceCounts {
  /** 1:1, 1:2, … 6:6. */
  readonly outcomes: readonly number[];
  /** Streaks of exactly 1, 2, … doubles, and how many fair dice give in runs of the same lengths. */
  readonly streaks: readonly number[];
  readonly expectedStreaks: readonly number[];
}

export function isDouble([first, second]: Throw): boolean {
  return first === second;
}

export function outcomeOf([first, second]: Throw): number {
  return (first - 1) * 6 + second - 1;
}

/** The length of each unbroken streak of doubles, in order. */
export function streaksOf(throws: readonly Throw[]): number[] {
  const marks = throws.map((dice) => (isDouble(dice) ? 'D' : ' ')).join('');
  return (marks.match(/D+/g) ?? []).map(({ length }) => length);
}

/** A streak begins at the first throw, or after one that is no double. */
function expectedAtLeast(length: number, throws: number): number {
  return throws < length ? 0 : DOUBLE ** length * (1 + (throws - length) * (1 - DOUBLE));
}

function tally(indexes: readonly number[], classes: number): number[] {
  const counts = new Array<number>(classes).fill(0);
  for (const index of indexes) counts[index] = (counts[index] ?? 0) + 1;
  return counts;
}

/**
 * Counts one run of consecutive throws, such as one player's in one game.
 * Leave out backgammon's opening turn: it is made from the draw, and is never a double.
 */
export function countDice(throws: readonly Throw[]): DiceCounts {
  const streakClasses = streaksOf(throws).map((length) => Math.min(length, LONGEST_STREAK) - 1);
  return {
    outcomes: tally(throws.map(outcomeOf), OUTCOMES),
    streaks: tally(streakClasses, LONGEST_STREAK),
    expectedStreaks: Array.from({ length: LONGEST_STREAK }, (_, index) => {
      const longer = index + 1 < LONGEST_STREAK ? expectedAtLeast(index + 2, throws.length) : 0;
      return expectedAtLeast(index + 1, throws.length) - longer;
    }),
  };
}

export const NO_DICE: DiceCounts = countDice([]);

export function addCounts(a: DiceCounts, b: DiceCounts): DiceCounts {
  const add = (name: keyof DiceCounts): number[] =>
    a[name].map((count, index) => count + (b[name][index] ?? 0));
  return { outcomes: add('outcomes'), streaks: add('streaks'), expectedStreaks: add('expectedStreaks') };
}

/** A streak of exactly `length` doubles comes about once in this many rolls. */
export function rollsPerStreak(length: number): number {
  return 1 / (DOUBLE ** length * (1 - DOUBLE) ** 2);
}

/** The chance that `rolls` fair rolls hold a streak of `length` doubles or more. */
export function chanceOfStreak(length: number, rolls: number): number {
  if (length < 1) return 1;
  // The chance of standing on a streak of 0, 1, … doubles without having reached `length`.
  let standing = [1];
  let reached = 0;
  for (let roll = 0; roll < rolls; roll++) {
    standing = [(1 - reached) * (1 - DOUBLE), ...standing.map((chance) => chance * DOUBLE)];
    reached += standing.splice(length)[0] ?? 0;
  }
  return reached;
}
