// How well a player has played, for an admin who is asked whether they used a bot.
import * as z from 'zod';
import { type SeatedPlayer, seatSchema } from '../game/protocol/index.js';
import { keySchema } from './audit.js';

/** How many of the latest matches are reviewed: the player's, and other people's in each game that they play. */
export const MATCHES_REVIEWED = { own: 30, site: 30 } as const;

export const subjectSchema = z
  .strictObject({
    member: keySchema.describe("A member's number"),
    match: keySchema.describe('Instead of a member: the number of a match, such as a reported one'),
    seat: seatSchema.describe("The player's seat in that match"),
  })
  .partial();
export type Subject = z.infer<typeof subjectSchema>;

/** The decisions that count towards a PR, and the equity lost in them. */
export interface DecisionTally {
  readonly decisions: number;
  readonly loss: number;
}

export interface TimedMove {
  readonly game: number;
  /** From the roll to the play, by the server's clock, without outages and pauses. */
  readonly ms: number;
  readonly loss: number;
  /** Whether it was a decision, and not forced or obvious. */
  readonly counts: boolean;
}

/** The tally takes in the cube too. */
export interface SeatPerformance extends DecisionTally {
  readonly moves: readonly TimedMove[];
}

export interface MatchPerformance {
  readonly match: number;
  readonly variant: string;
  readonly endedAt: string | null;
  readonly opponent: SeatedPlayer;
  readonly own: SeatPerformance;
  readonly opposing: SeatPerformance;
}

export type PerformanceLine =
  /** `total` counts the lines that follow before `end`. */
  | { readonly type: 'start'; readonly player: SeatedPlayer; readonly total: number }
  | ({ readonly type: 'match' } & MatchPerformance)
  /** Both players together, in a match that the player took no part in. */
  | ({ readonly type: 'site'; readonly match: number; readonly variant: string } & DecisionTally)
  /** A match that is still running, or that fails its audit, is not reviewed. */
  | { readonly type: 'skipped'; readonly match: number; readonly why: 'running' | 'damaged' }
  | { readonly type: 'end' };
