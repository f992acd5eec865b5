import { sha256 } from '@noble/hashes/sha2.js';
import { utf8ToBytes } from '@noble/hashes/utils.js';
import { applySteps, flip, type Position, type Step, type Throw } from '../../game/rules/index.js';
import type { Evaluator, Outlook } from '../bot/evaluator.js';
import { JUDGED_BYTES } from '../bot/kernel.js';
import { modelOf } from '../bot/model.js';
import { type Outcomes, reverse } from '../bot/outcomes.js';
import { ROLLS } from '../bot/rolls.js';
import type { Situation } from '../bot/situation.js';
import type { Stakes } from '../bot/stakes.js';
import { meanOutcomes } from './mean-outcomes.js';

/** How a trial begins: with a play, or with the cube left alone or taken. */
export type Line = readonly Step[] | 'no-double' | 'take';

/** Some of a rollout's trials, of which any thread may play any. */
export interface Batch {
  readonly situation: Situation;
  readonly lines: readonly Line[];
  readonly seed: number;
  readonly first: number;
  readonly count: number;
}

/** What one game gave a player. */
export interface Sample {
  readonly equity: number;
  readonly outcomes: Outcomes;
}

/** A board before a roll, and what each roll would bring. */
interface Prospect {
  readonly position: Position;
  readonly outlook: Outlook;
}

/** A game that is still not over, as in a block that neither side will open, is left to the engine's opinion. */
const MOST_TURNS = 600;

/** Plays that look this close to the best are searched one roll ahead before one of them is made. */
const SEARCHED = { most: 3, within: 0.04 };

/** The index in `ROLLS` of each of the 36 throws. */
const THROWS = ROLLS.flatMap(({ dice: [high, low] }, roll) => (high === low ? [roll] : [roll, roll]));

/** Follows from the seed, the trial and the turn alone. All the lines of a trial therefore meet the same dice. */
function rollOf(seed: number, trial: number, turn: number): number {
  const { buffer } = sha256(utf8ToBytes(`${seed} ${trial} ${turn}`));
  return THROWS[new DataView(buffer).getUint32(0) % THROWS.length] ?? 0;
}

function forOther({ equity, outcomes }: Sample): Sample {
  return { equity: -equity, outcomes: reverse(outcomes) };
}

function minus(first: Sample, second: Sample): Sample {
  return {
    equity: first.equity - second.equity,
    outcomes: first.outcomes.map((chance, result) => chance - (second.outcomes[result] ?? 0)),
  };
}

/** The boards, as the opponent sees them, after the plays that look best with the cube and without a search. */
function shortlist(
  { kernel }: Evaluator,
  position: Position,
  dice: Throw,
  theirs: Stakes,
  efficiency: number,
): Position[] {
  const judged = Array.from({ length: kernel.run.listPlays(kernel.write(position), ...dice) }, (_, index) => {
    const play = kernel.run.PLAYS.value + index * JUDGED_BYTES;
    kernel.run.judge(play);
    return { play, equity: theirs.onTurn({ outcomes: kernel.opposingOutcomesAt(play), efficiency }) };
  }).sort((first, second) => first.equity - second.equity);
  const limit = (judged[0]?.equity ?? 0) + SEARCHED.within * theirs.unit;
  return judged
    .slice(0, SEARCHED.most)
    .filter(({ equity }) => equity <= limit)
    .map(({ play }) => flip(kernel.positionAt(play)));
}

/** One game, with the dice that `rollAt` gives for each turn. */
class Trial {
  constructor(
    private readonly evaluator: Evaluator,
    private readonly rollAt: (turn: number) => number,
  ) {}

  /**
   * How the game ends for the player who is about to roll, less the luck of every roll on the way. Luck is measured
   * against the mean of all 36 throws, so taking it away narrows the spread and leaves the average as it was.
   */
  playOut(position: Position, stakes: Stakes, mayDouble = true): Sample {
    return this.#playOn(this.#lookAt(position, stakes), stakes, 0, mayDouble);
  }

  #lookAt(position: Position, stakes: Stakes): Prospect {
    return { position, outlook: this.evaluator.outlook(position, 1, stakes.payoffs) };
  }

  #playOn({ position, outlook }: Prospect, stakes: Stakes, turn: number, mayDouble = true): Sample {
    const outcomes = meanOutcomes(outlook);
    if ('outcomes' in outlook || turn === MOST_TURNS) return { equity: stakes.onTurn(outlook), outcomes };

    let expected = { equity: stakes.rolling(outlook), outcomes };
    let played = stakes;
    if (mayDouble && stakes.canDouble && expected.equity < stakes.win) {
      const taken = stakes.doubled.rolling(outlook);
      if (taken >= stakes.win) return { equity: stakes.win, outcomes };
      if (taken > expected.equity) [played, expected] = [stakes.doubled, { equity: taken, outcomes }];
    }

    const roll = this.rollAt(turn);
    const future = outlook.futures[roll] as Extract<Outlook, { efficiency: number }>;
    const theirs = played.opposing;
    const luck = minus(forOther({ equity: theirs.onTurn(future), outcomes: future.outcomes }), expected);
    const next = shortlist(this.evaluator, position, ROLLS[roll]?.dice ?? [1, 1], theirs, future.efficiency)
      .map((board) => this.#lookAt(board, theirs))
      .reduce((best, other) => (theirs.onTurn(other.outlook) < theirs.onTurn(best.outlook) ? other : best));
    return minus(forOther(this.#playOn(next, theirs, turn + 1)), luck);
  }
}

/** For each trial, a sample of each line. Equities are normalised to the cube as it stands. */
export function playBatch({ situation, lines, seed, first, count }: Batch): Sample[][] {
  const { variant, position } = situation;
  const { evaluator, equity } = modelOf(variant);
  const stakes = equity.stakesAt(situation);
  const follow = (trial: Trial, line: Line): Sample => {
    if (line === 'no-double') return trial.playOut(position, stakes, false);
    if (line === 'take') return trial.playOut(position, stakes.doubled, false);
    return forOther(trial.playOut(flip(applySteps(variant, position, line)), stakes.opposing));
  };
  return Array.from({ length: count }, (_, index) => {
    const trial = new Trial(evaluator, (turn) => rollOf(seed, first + index, turn));
    return lines
      .map((line) => follow(trial, line))
      .map((sample) => ({ ...sample, equity: stakes.normalise(sample.equity) }));
  });
}
