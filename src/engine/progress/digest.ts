// The little of a review that a player's progress is made from.
import { sha256Hex } from '../../game/dice/hash.js';
import { type BySeat, bySeat, opponentOf, type Seat, type Variant } from '../../game/rules/index.js';
import { addTallies, type Performance, performanceOf, type Tally } from '../review/performance.js';
import {
  BLUNDER,
  type CubeReview,
  decisionsOf,
  isAnswer,
  type Review,
  type TurnReview,
} from '../review/report.js';
import { kindOf, type PositionKind } from './position-kind.js';

export interface Blunder {
  /** The same wherever this decision comes up, in whichever match and seat. */
  readonly problem: string;
  readonly kind: PositionKind;
  readonly match: Pick<Review, 'variant' | 'length' | 'jacoby'>;
  /** Before the game. */
  readonly score: BySeat<number>;
  readonly decision: TurnReview | CubeReview;
}

export type ByKind = Partial<Record<PositionKind, Tally>>;

export interface Digest extends Performance {
  readonly kinds: ByKind;
  readonly blunders: readonly Blunder[];
}

const PROBLEM_ID_LENGTH = 16;

/** Stored answers name their problem by this, so it may never change. */
function problemId(variant: Variant, away: BySeat<number>, decision: TurnReview | CubeReview): string {
  const { seat, before } = decision;
  const seats = [seat, opponentOf(seat)];
  const cube = before.cube && [before.cube.value, before.cube.owner && before.cube.owner === seat];
  const question =
    'roll' in decision ? decision.roll.toSorted() : isAnswer(decision.choice) ? 'take' : 'double';
  const facts = [variant, seats.map((each) => [before.sides[each], away[each]]), cube, before.crawford];
  return sha256Hex(JSON.stringify([...facts, question])).slice(0, PROBLEM_ID_LENGTH);
}

export function addKinds(all: readonly ByKind[]): ByKind {
  const sums: ByKind = {};
  for (const [kind, tally] of all.flatMap((kinds) => Object.entries(kinds) as [PositionKind, Tally][]))
    sums[kind] = sums[kind] ? addTallies([sums[kind], tally]) : tally;
  return sums;
}

export function digestOf(review: Review, player: Seat): Digest {
  const { variant, length, jacoby } = review;
  const kinds: ByKind[] = [];
  const blunders: Blunder[] = [];
  for (const game of review.games) {
    const { score } = game;
    const away = bySeat((seat) => length && length - score[seat]);
    let turnsPlayed = 0;
    for (const decision of decisionsOf(game)) {
      const { seat, before, counts, loss } = decision;
      if (seat === player) {
        const position = { own: before.sides[seat], opp: before.sides[opponentOf(seat)] };
        const kind = kindOf(variant, position, turnsPlayed);
        if (counts) kinds.push({ [kind]: { decisions: 1, loss } });
        if (loss >= BLUNDER) {
          const problem = problemId(variant, away, decision);
          blunders.push({ problem, kind, match: { variant, length, jacoby }, score, decision });
        }
      }
      if ('roll' in decision) turnsPlayed++;
    }
  }
  return { ...performanceOf(review, player), kinds: addKinds(kinds), blunders };
}
