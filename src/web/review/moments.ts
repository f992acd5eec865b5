import { type CubeReview, decisionsOf, type Review, type TurnReview } from '../../engine/review/report.js';

/** One decision, and where it stands in the match. */
export interface PlacedDecision {
  readonly index: number;
  /** From 0. */
  readonly game: number;
  /** From 1 in each game. A cube decision has the number of the roll that it comes before. */
  readonly turn: number;
  readonly decision: TurnReview | CubeReview;
}

export function momentsOf({ games }: Review): PlacedDecision[] {
  const moments: PlacedDecision[] = [];
  for (const [game, review] of games.entries()) {
    let turn = 1;
    for (const decision of decisionsOf(review)) {
      moments.push({ index: moments.length, game, turn, decision });
      if ('roll' in decision) turn++;
    }
  }
  return moments;
}
