import type { Table } from '../../game/match/index.js';
import { bySeat, rulesOf, type Seat } from '../../game/rules/index.js';
import { Appraisal, type Verdict } from './appraisal.js';
import { performanceOf, prOf } from './performance.js';
import {
  type CubeChoice,
  type CubeReview,
  ERROR,
  type GameReview,
  type Review,
  type TurnReview,
} from './report.js';
import { situationAt } from './situation.js';
import type { Act, GameTranscript, Transcript } from './transcript.js';

const CHOICE_OF_ACT = { doubled: 'double', took: 'take', dropped: 'pass' } as const;

export interface ReviewProgress {
  /** As far as it has come. The same object grows from one call to the next, and its `pr` after each game. */
  readonly review: Review;
  /** In plays and cube actions. */
  readonly done: number;
  readonly total: number;
}

function rounded(value: number, digits = 5): number {
  return Number(value.toFixed(digits)) + 0;
}

function ratingOf(review: Review, seat: Seat): number | null {
  const { checker, cube } = performanceOf(review, seat);
  const pr = prOf([checker, cube]);
  return pr === null ? null : rounded(pr, 2);
}

/** Reviews one game, an act at a time. */
class GameReviewer {
  readonly review: GameReview;
  readonly #turns: TurnReview[] = [];
  readonly #cubes: CubeReview[] = [];

  constructor(
    private readonly match: Transcript,
    private readonly game: GameTranscript,
  ) {
    const { score, winner, points } = game;
    this.review = { score, winner, points, turns: this.#turns, cubes: this.#cubes };
  }

  add(act: Act): void {
    const { before, seat } = act;
    const appraisal = new Appraisal({ ...situationAt(before), jacoby: this.match.jacoby });
    if (act.type !== 'played') {
      this.#addCube(appraisal, act, CHOICE_OF_ACT[act.type]);
      return;
    }
    const isFirst = before.turnsPlayed === 0;
    if (!isFirst && appraisal.stakes.canDouble) this.#addCube(appraisal, act, 'no-double');
    const { roll, steps } = act;
    const { luck, variance } = appraisal.judgeRoll(
      roll,
      isFirst && rulesOf(before.variant).opening === 'draw',
    );
    const verdict = appraisal.judgePlay(roll, steps);
    const { best, forced } = verdict;
    const unit = this.#unitOf(appraisal);
    this.#turns.push({
      seat,
      roll,
      luck: rounded(luck),
      ...this.#decision(appraisal, before, verdict),
      steps,
      best,
      forced,
      gift: rounded(luck * unit),
      variance: rounded(variance * unit ** 2, 10),
    });
  }

  #addCube(appraisal: Appraisal, { seat, before }: Act, choice: CubeChoice): void {
    const verdict = appraisal.judgeCube(choice);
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
    const { stakes } = appraisal;
    return {
      counts,
      loss: rounded(loss),
      cost: rounded(loss * this.#unitOf(appraisal)),
      standing: rounded(this.#standing(turn, stakes.loss + (equity + 1) * stakes.unit)),
      order: this.#turns.length + this.#cubes.length,
      before: { sides, cube, crawford },
    };
  }

  /** What a unit of normalised equity is in chances of the match, or in points. */
  #unitOf({ stakes }: Appraisal): number {
    return this.match.length > 0 ? stakes.unit / 2 : stakes.unit;
  }

  #standing(seat: Seat, equity: number): number {
    const { score } = this.game;
    const whites = seat === 'white' ? equity : -equity;
    return this.match.length > 0 ? (whites + 1) / 2 : score.white - score.black + whites;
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
    for (const act of game.acts) {
      reviewer.add(act);
      if (act === game.acts.at(-1)) review.pr = bySeat((seat) => ratingOf(review, seat));
      done++;
      onProgress?.({ review, done, total });
    }
  }
  return review;
}
