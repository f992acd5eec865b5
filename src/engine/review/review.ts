import type { Table } from '../../game/match/index.js';
import { bySeat, opponentOf, rulesOf, type Seat, type Throw } from '../../game/rules/index.js';
import { rounded } from '../analysis/analysis.js';
import { Appraisal, type Verdict } from './appraisal.js';
import { performanceOf, prOf } from './performance.js';
import {
  type CubeChoice,
  type CubeReview,
  ERROR,
  type GameReview,
  type Review,
  type RollReview,
  type TurnReview,
} from './report.js';
import { situationAt } from './situation.js';
import { standingAfter, standingBefore } from './standing.js';
import type { Act, GameTranscript, Transcript } from './transcript.js';

const CHOICE_OF_ACT = { doubled: 'double', took: 'take', dropped: 'pass', beavered: 'beaver' } as const;

export interface ReviewProgress {
  /** As far as it has come. The same object grows from one call to the next, and its `pr` after each game. */
  readonly review: Review;
  /** In plays and cube actions. */
  readonly done: number;
  readonly total: number;
}

function ratingOf(review: Review, seat: Seat): number | null {
  const { checker, cube } = performanceOf(review, seat);
  const pr = prOf([checker, cube]);
  return pr === null ? null : rounded(pr, 2);
}

function drawOf(seat: Seat, gift: number): RollReview {
  return { seat, gift: rounded(gift), variance: rounded(gift ** 2, 10) };
}

/** Reviews one game, an act at a time. */
class GameReviewer {
  readonly review: { -readonly [Key in keyof GameReview]: GameReview[Key] };
  readonly #turns: TurnReview[] = [];
  readonly #cubes: CubeReview[] = [];

  constructor(
    private readonly match: Transcript,
    private readonly game: GameTranscript,
  ) {
    const { score, winner, points } = game;
    const start = rounded(standingBefore(match, game));
    this.review = { score, winner, points, turns: this.#turns, cubes: this.#cubes, start, end: start };
  }

  add(act: Act, next: Act | undefined): void {
    const { before, seat } = act;
    const appraisal = this.#appraise(before);
    if (act.type !== 'played') {
      const isBeavered = act.type === 'beavered' || next?.type === 'beavered';
      this.#addCube(appraisal, act, CHOICE_OF_ACT[act.type], isBeavered);
      return;
    }
    if (before.turnsPlayed > 0 && appraisal.stakes.canDouble) this.#addCube(appraisal, act, 'no-double');
    const { roll, steps, illegal } = act;
    const { luck, gift, variance } = this.#judgeRoll(appraisal, before, roll);
    const verdict = illegal ? appraisal.judgeIllegalPlay(roll) : appraisal.judgePlay(roll, steps);
    const { best, forced } = verdict;
    const decision = this.#decision(appraisal, before, verdict);
    this.#turns.push({
      seat,
      roll,
      luck,
      ...decision,
      steps,
      best,
      forced,
      gift,
      variance,
      ...(illegal && { illegal }),
    });
  }

  /** Accounts for what lies between the last decision and the result. */
  finish(): void {
    const { match, game, review } = this;
    const { score, winner, points, lastRoll, isResigned } = game;
    if (lastRoll) {
      const { seat, before, roll } = lastRoll;
      const { gift, variance } = this.#judgeRoll(this.#appraise(before), before, roll);
      review.lastRoll = { seat, gift, variance };
    }
    const forfeited = game === match.games.at(-1) ? match.forfeited : undefined;
    const reached = review.end;
    if (winner) review.end = rounded(standingAfter(match, score, winner, points));
    if (forfeited) review.end = rounded(standingAfter(match, score, opponentOf(forfeited), match.length));
    if (!isResigned && !forfeited) return;
    const seat = review.end < reached ? 'white' : 'black';
    review.concession = { seat, cost: rounded(Math.abs(review.end - reached)) };
  }

  #appraise(table: Table): Appraisal {
    return new Appraisal({ ...situationAt(table), jacoby: this.match.jacoby });
  }

  #judgeRoll(
    appraisal: Appraisal,
    table: Table,
    roll: Throw,
  ): Pick<TurnReview, 'luck' | 'gift' | 'variance'> {
    const unit = this.#unitOf(appraisal);
    const isFirst = table.turnsPlayed === 0;
    const isDraw = isFirst && rulesOf(table.variant).opening === 'draw';
    if (isFirst && !isDraw) this.review.draw = drawOf(table.turn, appraisal.judgeDraw() * unit);
    const { luck, variance, equity } = appraisal.judgeRoll(roll, isDraw);
    this.#reach(appraisal, table.turn, equity);
    return { luck: rounded(luck), gift: rounded(luck * unit), variance: rounded(variance * unit ** 2, 10) };
  }

  #addCube(appraisal: Appraisal, { seat, before }: Act, choice: CubeChoice, mayBeaver = false): void {
    const verdict = appraisal.judgeCube(choice, mayBeaver);
    const { best, counts, loss } = verdict;
    if (!counts && loss < ERROR) return;
    const { noDouble, take } = appraisal.prospects;
    const decision = this.#decision(appraisal, before, verdict);
    this.#cubes.push({ seat, choice, best, ...decision, noDouble: rounded(noDouble), take: rounded(take) });
  }

  #decision(
    appraisal: Appraisal,
    table: Table,
    { loss, counts, equity }: Verdict<unknown>,
  ): Pick<TurnReview, 'counts' | 'loss' | 'cost' | 'standing' | 'order' | 'before'> {
    const { sides, cube, crawford, turn } = table;
    return {
      counts,
      loss: rounded(loss),
      cost: rounded(loss * this.#unitOf(appraisal)),
      standing: this.#reach(appraisal, turn, equity),
      order: this.#turns.length + this.#cubes.length,
      before: { sides, cube, crawford },
    };
  }

  /** What a unit of normalised equity is in chances of the match, or in points. */
  #unitOf({ stakes }: Appraisal): number {
    return this.match.length > 0 ? stakes.unit / 2 : stakes.unit;
  }

  /** Notes the normalised equity that `seat` has come to, and gives it as White's prospects. */
  #reach({ stakes }: Appraisal, seat: Seat, normalised: number): number {
    const { score } = this.game;
    const equity = stakes.loss + (normalised + 1) * stakes.unit;
    const whites = seat === 'white' ? equity : -equity;
    this.review.end = rounded(this.match.length > 0 ? (whites + 1) / 2 : score.white - score.black + whites);
    return this.review.end;
  }
}

/** Takes about a hundredth of a second a turn, and blocks meanwhile: in a browser, call it in a worker. */
export function reviewTranscript(match: Transcript, onProgress?: (progress: ReviewProgress) => void): Review {
  const games: GameReview[] = [];
  const review = { ...match, pr: bySeat<number | null>(() => null), games };
  const total = match.games.reduce((sum, { acts }) => sum + acts.length, 0);
  let done = 0;
  for (const game of match.games) {
    const reviewer = new GameReviewer(match, game);
    games.push(reviewer.review);
    for (const [at, act] of game.acts.entries()) {
      reviewer.add(act, game.acts[at + 1]);
      if (++done < total) onProgress?.({ review, done, total });
    }
    reviewer.finish();
    review.pr = bySeat((seat) => ratingOf(review, seat));
  }
  if (total > 0) onProgress?.({ review, done, total });
  return review;
}
