import {
  CHECKERS,
  checkersOn,
  flip,
  legalPlays,
  OFF,
  type Play,
  type Position,
  rulesOf,
  type Side,
  type Throw,
  type Variant,
} from '../rules/index.js';
import { encode, INPUTS } from './features.js';
import { type Network, Runner } from './network.js';
import { certain, expectation, type Outcomes, type Payoffs, RESULTS, reverse } from './outcomes.js';

export interface JudgedPlay extends Play {
  readonly outcomes: Outcomes;
  readonly value: number;
}

export function isOver({ own, opp }: Position): boolean {
  return checkersOn(own, OFF) === CHECKERS || checkersOn(opp, OFF) === CHECKERS;
}

/** A network's opinion of positions. */
export class Evaluator {
  readonly runner: Runner;
  /** Positions judged since the last restart: the measure of work done. */
  judged = 0;
  private readonly inputs = new Float64Array(INPUTS);

  constructor(
    readonly variant: Variant,
    network: Network,
  ) {
    this.runner = new Runner(network);
  }

  restart(): void {
    this.runner.restart();
    this.judged = 0;
  }

  /** The chances of `own`, who has just played. */
  afterPlay(position: Position): Outcomes {
    this.judged++;
    const { own, opp } = position;
    if (checkersOn(own, OFF) === CHECKERS) return certain(rulesOf(this.variant).winValue(opp));
    encode(this.variant, position, this.inputs);
    return softmax(this.runner.run(this.inputs), -this.worstLoss(own), this.worstLoss(opp));
  }

  /** The chances of `own`, who is about to roll. */
  beforeRoll(position: Position): Outcomes {
    return reverse(this.afterPlay(flip(position)));
  }

  /** Every legal play, or the play of no steps when nothing can move. */
  judgePlays(position: Position, roll: Throw, payoffs: Payoffs): JudgedPlay[] {
    const plays = legalPlays(this.variant, position, roll);
    if (plays.length === 0) plays.push({ steps: [], result: position });
    return plays.map(({ steps, result }) => {
      const outcomes = this.afterPlay(result);
      return { steps, result, outcomes, value: expectation(outcomes, payoffs) };
    });
  }

  private worstLoss(side: Side): number {
    return checkersOn(side, OFF) > 0 ? 1 : rulesOf(this.variant).highestWin;
  }
}

/** The first of the most valuable. */
export function best<T extends { readonly value: number }>(choices: readonly T[]): T {
  return choices.reduce((leader, choice) => (choice.value > leader.value ? choice : leader));
}

/** Shares certainty among the results that the rules still allow. */
function softmax(scores: Float64Array, lowest: number, highest: number): Outcomes {
  const odds = RESULTS.map((result, index) =>
    result < lowest || result > highest ? 0 : Math.exp(scores[index] ?? 0),
  );
  const total = odds.reduce((sum, odd) => sum + odd, 0);
  return odds.map((odd) => odd / total);
}
