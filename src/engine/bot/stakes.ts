import type { Outlook } from './evaluator.js';
import { type Outcomes, type Payoffs, RESULTS } from './outcomes.js';
import { ROLLS } from './rolls.js';
import { afterTake, canUseCube, type Score, scoreOfOther, stake } from './situation.js';

/** A money session has no last redouble, and those beyond this many change nothing. */
const REDOUBLES = 5;

/** How a side's wins divide into single, double and triple ones. */
type Shares = readonly [number, number, number];

/** A side that cannot win at all is counted as winning a single game. */
function sharesOf(single: number, double: number, triple: number): Shares {
  const total = single + double + triple;
  return total > 0 ? [single / total, double / total, triple / total] : [1, 0, 0];
}

function between(at: number, from: number, atFrom: number, to: number, atTo: number): number {
  return to === from ? atFrom : atFrom + ((at - from) * (atTo - atFrom)) / (to - from);
}

/**
 * What a game is worth to `own` at one score and one state of the cube. Equity runs from -1 to 1 as the
 * chance of winning the match runs from 0 to 1, and in a money session it is points.
 */
export class Stakes {
  readonly canDouble: boolean;
  /** The equity after each of `RESULTS`. */
  readonly results: readonly number[];
  /** After a single win, which is also what a passed double brings; and after a single loss. */
  readonly win: number;
  readonly loss: number;
  #opposing: Stakes | undefined;
  #doubled: Stakes | undefined;

  constructor(
    private readonly score: Score,
    private readonly afterGame: (score: Score, points: number) => number,
  ) {
    const countsGammons = !score.jacoby || score.cube?.owner !== null;
    this.canDouble = canUseCube(score, 'own');
    this.results = RESULTS.map((result) =>
      afterGame(score, stake(score) * (countsGammons ? result : Math.sign(result))),
    );
    this.win = afterGame(score, stake(score));
    this.loss = afterGame(score, -stake(score));
  }

  get opposing(): Stakes {
    this.#opposing ??= new Stakes(scoreOfOther(this.score), this.afterGame);
    return this.#opposing;
  }

  /** Once the opponent has taken a double. */
  get doubled(): Stakes {
    this.#doubled ??= new Stakes(afterTake(this.score, 'opp'), this.afterGame);
    return this.#doubled;
  }

  /** The equity that one unit of normalised equity stands for. */
  get unit(): number {
    return (this.win - this.loss) / 2;
  }

  get payoffs(): Payoffs {
    return this.results.map((equity) => this.normalise(equity));
  }

  /** On the scale where a single loss is -1 and a single win 1. */
  normalise(equity: number): number {
    return (equity - this.loss) / this.unit - 1;
  }

  /** For a player who is about to roll, or to double first if that is better. */
  onTurn(outlook: Outlook): number {
    const noDouble = this.rolling(outlook);
    if (!this.canDouble || noDouble >= this.win) return noDouble;
    return Math.max(noDouble, Math.min(this.doubled.rolling(outlook), this.win));
  }

  /** For a player who rolls without doubling. */
  rolling(outlook: Outlook): number {
    if ('outcomes' in outlook) return this.estimate(outlook.outcomes, outlook.efficiency);
    const { opposing } = this;
    return outlook.futures.reduce(
      (sum, future, roll) => sum - (ROLLS[roll]?.chance ?? 0) * opposing.onTurn(future),
      0,
    );
  }

  /** Janowski's mix of a game played out at this stake, and one that ends on reaching either side's cash point. */
  estimate(outcomes: Outcomes, efficiency: number): number {
    const [lose3 = 0, lose2 = 0, lose1 = 0, win1 = 0, win2 = 0, win3 = 0] = outcomes;
    const [wins, losses] = [sharesOf(win1, win2, win3), sharesOf(lose1, lose2, lose3)];
    const { opposing } = this;
    const chance = win1 + win2 + win3;
    const [lost, won] = [-opposing.#won(losses), this.#won(wins)];
    const dead = between(chance, 0, lost, 1, won);
    if (!this.canDouble && !opposing.canDouble) return dead;

    const take = opposing.canDouble ? 1 - opposing.#cashPoint(losses, wins, REDOUBLES) : 0;
    const cash = this.canDouble ? this.#cashPoint(wins, losses, REDOUBLES) : 1;
    const [atTake, atCash] = [opposing.canDouble ? this.loss : lost, this.canDouble ? this.win : won];
    let live = between(chance, take, atTake, cash, atCash);
    if (chance < take) live = between(chance, 0, lost, take, atTake);
    if (chance > cash) live = between(chance, cash, atCash, 1, won);
    return efficiency * live + (1 - efficiency) * dead;
  }

  #won(wins: Shares): number {
    const { results } = this;
    return wins[0] * (results[3] ?? 0) + wins[1] * (results[4] ?? 0) + wins[2] * (results[5] ?? 0);
  }

  /** The chance of winning the game at which a take and a pass cost the opponent the same. */
  #cashPoint(wins: Shares, losses: Shares, redoubles: number): number {
    const { doubled } = this;
    const taker = doubled.opposing;
    const mayRedouble = taker.canDouble && redoubles > 0;
    const lowest = mayRedouble ? 1 - taker.#cashPoint(losses, wins, redoubles - 1) : 0;
    const atLowest = mayRedouble ? doubled.loss : -taker.#won(losses);
    return between(this.win, atLowest, lowest, doubled.#won(wins), 1);
  }
}
