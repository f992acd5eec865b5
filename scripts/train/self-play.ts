import { type Address, JUDGED_BYTES } from '../../src/engine/bot/kernel.js';
import { type Outcomes, RESULTS, reverse } from '../../src/engine/bot/outcomes.js';
import { ROLLS } from '../../src/engine/bot/rolls.js';
import { CHECKERS, startPosition } from '../../src/game/rules/index.js';
import { Examples, type Learner } from './learner.js';
import { type Random, rollDice } from './random.js';

/** By how much a side misjudges its plays in one game, so that the judge also knows the positions that people leave. */
const CARELESSNESS = [0.01, 0.02, 0.04, 0.08, 0.25];
const RANDOM_PLAYS = 0.01;
/** An untrained network can hit back and forth for very long. */
const LONGEST_GAME = 300;

interface Visit {
  readonly example: Address;
  /** What the judge says of the position, and what it says on average after the best reply to each roll. */
  readonly atSight: Outcomes;
  readonly afterReply: Outcomes;
}

function equityOf(outcomes: Outcomes): number {
  return outcomes.reduce((sum, chance, index) => sum + chance * (RESULTS[index] ?? 0), 0);
}

function bestBy(plays: readonly Address[], worth: (play: Address) => number): Address {
  const worths = plays.map(worth);
  return plays[worths.indexOf(Math.max(...worths))] ?? 0;
}

/** Plays games against itself, and keeps what the judge and the scout should learn from them. */
export class SelfPlay {
  readonly positions: Examples;
  readonly pairs: Examples;

  constructor(
    private readonly learner: Learner,
    private readonly random: Random,
  ) {
    this.positions = new Examples(learner, 300_000, 1);
    this.pairs = new Examples(learner, 300_000, 2);
  }

  /**
   * A position's target is its value one roll deeper, plus a share `lambda` of the correction to the next
   * position. That is TD(λ) with the luck of the dice taken out, so one game teaches as much as dozens.
   * Returns by how much the judge missed the worth that it found one roll deeper, for each position.
   */
  playGame(lambda: number): number[] {
    const visits = this.visit();
    let correction: Outcomes = RESULTS.map(() => 0);
    for (const { example, atSight, afterReply } of visits.toReversed()) {
      const later = reverse(correction);
      const target = afterReply.map((chance, index) => chance + lambda * (later[index] ?? 0));
      correction = target.map((chance, index) => chance - (atSight[index] ?? 0));
      this.learner.setJudgement(example, target, equityOf(target));
    }
    return visits.map(({ atSight, afterReply }) => equityOf(afterReply) - equityOf(atSight));
  }

  private visit(): Visit[] {
    const { learner } = this;
    const carelessness = [this.pick(CARELESSNESS), this.pick(CARELESSNESS)];
    const visits: Visit[] = [];
    const position = learner.write(startPosition(learner.variant));
    learner.run.restart();
    while (visits.length < LONGEST_GAME) {
      const play = this.choosePlay(position, carelessness[visits.length % 2] ?? 0);
      if (learner.bytes[play] === CHECKERS || learner.run.isInTable(play)) break;
      const example = this.positions.add(play);
      learner.flip(example, position);
      visits.push({
        example,
        atSight: learner.outcomesAt(example),
        afterReply: reverse(this.afterRoll(position)),
      });
    }
    return visits;
  }

  private choosePlay(position: Address, carelessness: number): Address {
    const { learner, random } = this;
    const { run } = learner;
    const first: Address = run.PLAYS.value;
    const length = run.listPlays(position, ...rollDice(random));
    const plays = Array.from({ length }, (_, index) => first + index * JUDGED_BYTES);
    const best = bestBy(plays, run.judge);
    const others = plays.filter((play) => play !== best);
    if (others.length > 0) {
      this.pairs.add(best, this.pick(others));
      this.pairs.add(best, bestBy(others, run.runScout));
    }
    if (random() < RANDOM_PLAYS) return this.pick(plays);
    return bestBy(plays, (play) => learner.worthAt(play) + carelessness * random() * random());
  }

  private afterRoll(position: Address): Outcomes {
    const { learner } = this;
    const futures: Address = learner.run.FUTURES.value;
    learner.run.playEachRoll(position);
    const mean = RESULTS.map(() => 0);
    ROLLS.forEach(({ chance }, roll) => {
      const outcomes = learner.outcomesAt(futures + roll * JUDGED_BYTES);
      for (let at = 0; at < mean.length; at++) mean[at] = (mean[at] ?? 0) + chance * (outcomes[at] ?? 0);
    });
    return mean;
  }

  private pick(choices: readonly number[]): number {
    return choices[Math.floor(this.random() * choices.length)] ?? 0;
  }
}
