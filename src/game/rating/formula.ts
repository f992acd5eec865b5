// Glicko's update, on the scale that backgammon servers use, where a longer match tells more. Only operations that
// IEEE 754 fixes to the last bit are used, so any program gets the same digits. docs/ratings.md states it in words.

import { DAY_MS } from '../../platform/time-units.js';

export interface Strength {
  readonly rating: number;
  /** One standard deviation of what is not known about the rating. */
  readonly deviation: number;
  /** When it last changed by a match, in epoch milliseconds. */
  readonly at: number;
}

export const NEWCOMER: Strength = { rating: 1500, deviation: 200, at: 0 };
/** A rating with a greater deviation is left off the leaderboard. */
export const SETTLED_DEVIATION = 130;

/** Players change, with time and with practice. */
const VARIANCE_A_DAY = 16;
const VARIANCE_A_MATCH = 9;
/** ln 10 / 2000: a lead of 2000 points makes a one-point match ten to one. */
const SLOPE = 0.0011513;
/** 3 / π² */
const BLUR = 0.304;
const SQUARINGS = 20;

/** (1 + x/n)ⁿ, since `Math.exp` differs between engines. */
function exp(x: number): number {
  let power = 1 + x / (1 << SQUARINGS);
  for (let step = 0; step < SQUARINGS; step++) power *= power;
  return power;
}

export function toHundredths(value: number): number {
  return Math.floor(value * 100 + 0.5) / 100;
}

function varianceAt({ deviation, at }: Strength, now: number): number {
  const grown = deviation * deviation + VARIANCE_A_MATCH + (VARIANCE_A_DAY * Math.max(0, now - at)) / DAY_MS;
  return Math.min(grown, NEWCOMER.deviation * NEWCOMER.deviation);
}

export interface Meeting {
  readonly own: Strength;
  readonly opponent: Strength;
  readonly length: number;
  readonly at: number;
}

/** An opponent of whom little is known tells less. */
function slopeOf({ opponent, length, at }: Meeting): number {
  const slope = SLOPE * Math.sqrt(length);
  return slope / Math.sqrt(1 + BLUR * slope * slope * varianceAt(opponent, at));
}

export function chanceToWin(meeting: Meeting): number {
  return 1 / (1 + exp(slopeOf(meeting) * (meeting.opponent.rating - meeting.own.rating)));
}

export function strengthAfter(meeting: Meeting, hasWon: boolean): Strength {
  const { own, at } = meeting;
  const [slope, chance] = [slopeOf(meeting), chanceToWin(meeting)];
  const variance = 1 / (1 / varianceAt(own, at) + slope * slope * chance * (1 - chance));
  return {
    rating: toHundredths(own.rating + variance * slope * (Number(hasWon) - chance)),
    deviation: toHundredths(Math.sqrt(variance)),
    at: Math.max(at, own.at),
  };
}

/** The points that a win would bring, and those that a loss would, which are below zero. */
export function stakeOf(meeting: Meeting): { win: number; loss: number } {
  const change = (hasWon: boolean): number =>
    toHundredths(strengthAfter(meeting, hasWon).rating - meeting.own.rating);
  return { win: change(true), loss: change(false) };
}
