// What a review says. `luck` and `loss` are in equity normalised to a cube of 1. A `standing`, a `gift` and
// a `cost` are chances of winning the match, or in a money session points.
import type { Table } from '../../game/match/index.js';
import type { BySeat, Seat, Step, Throw } from '../../game/rules/index.js';
import type { Transcript } from './transcript.js';

/** The losses from which a decision is called an error, and a blunder. */
export const ERROR = 0.04;
export const BLUNDER = 0.08;

/** The table as a decision found it. */
export type Layout = Pick<Table, 'sides' | 'cube' | 'crawford'>;

interface Decision {
  readonly seat: Seat;
  /** Its place among the game's turns and cube decisions together, from 0. */
  readonly order: number;
  readonly before: Layout;
  /** Whether it counts towards PR. An obvious decision does not. */
  readonly counts: boolean;
  /** How far it fell short of the best, and what that cost. Never negative. */
  readonly loss: number;
  readonly cost: number;
  /** White's prospects after it. */
  readonly standing: number;
}

export interface TurnReview extends Decision {
  readonly roll: Throw;
  readonly steps: readonly Step[];
  readonly best: readonly Step[];
  /**
   * Only on a play that broke the rules and stood: the play as the file has it. Such a turn has its luck and
   * its `best`, but no `steps` and no `loss`, and it does not count.
   */
  readonly illegal?: string;
  /** Whether there was no other play. */
  readonly forced: boolean;
  /** By how much the roll, played best, beat the average roll; what that gave; and the variance of `gift` over all rolls. */
  readonly luck: number;
  readonly gift: number;
  readonly variance: number;
}

export type CubeChoice = 'no-double' | 'double' | 'take' | 'pass' | 'beaver';

/** Whether the player was asked to take, and not whether to double. */
export function isAnswer(choice: CubeChoice): boolean {
  return choice !== 'double' && choice !== 'no-double';
}

export interface CubeReview extends Decision {
  readonly choice: CubeChoice;
  /** A file need not say whether beavers were allowed, so a beaver is best only where one was made. */
  readonly best: CubeChoice;
  /** The doubler's normalised equity without a double, and after a take. A pass gives 1. */
  readonly noDouble: number;
  readonly take: number;
}

/** The luck of a roll that is no turn. */
export type RollReview = Pick<TurnReview, 'seat' | 'gift' | 'variance'>;

export interface GameReview {
  /** Before the game. */
  readonly score: BySeat<number>;
  /** Null for a game that was not finished. */
  readonly winner: Seat | null;
  readonly points: number;
  /** Every roll that was played. */
  readonly turns: readonly TurnReview[];
  /** Every double and answer, and each roll without a double that counts or was an error. */
  readonly cubes: readonly CubeReview[];
  /** White's prospects before the game, and after it or as far as it went. */
  readonly start: number;
  readonly end: number;
  /** In long nardy: what it gave to win the draw for the first move. */
  readonly draw?: RollReview;
  /** A last roll that was never played. */
  readonly lastRoll?: RollReview;
  /** The chances that were given up by resigning, by losing on time, or by accepting too small a resignation. */
  readonly concession?: { readonly seat: Seat; readonly cost: number };
}

export interface Review extends Omit<Transcript, 'games'> {
  /** The Performance Rating. Null for a player with no decision that counts. */
  readonly pr: BySeat<number | null>;
  readonly games: readonly GameReview[];
}

/** Whether the match comes from another program, and so has no proof of its dice. */
export function isImported(source: Review['source']): boolean {
  return source === 'mat' || source === 'sgf';
}

/** In the order in which they were made. */
export function decisionsOf({ turns, cubes }: GameReview): (TurnReview | CubeReview)[] {
  return [...turns, ...cubes].sort((first, second) => first.order - second.order);
}
