import { applySteps, legalPlays, positionKey, type Step, type Throw } from '../../game/rules/index.js';
import { type CubeEquities, cubeEquitiesOf } from '../bot/cube.js';
import type { Outlook } from '../bot/evaluator.js';
import { modelOf } from '../bot/model.js';
import { rankPlays, spreadOf, spreadOfPlays } from '../bot/play.js';
import { ROLLS } from '../bot/rolls.js';
import { fromOtherSide, type Situation } from '../bot/situation.js';
import type { Stakes } from '../bot/stakes.js';
import { type CubeChoice, isAnswer } from './report.js';

// What is obvious, and so no decision, by the rules of eXtreme Gammon.
/** Choices that lie closer together than this are worth the same. */
const SAME = 0.001;
/** Rolling on is obvious when a double would lose this much. */
const CLEAR_NO_DOUBLE = 0.2;
/** Those rules give no figure for an equity that is "very negative". This one is about 5% of wins. */
const HOPELESS = -0.9;

/** One possible roll: its chance, and the roller's normalised equity after its best play. */
interface RollEquity {
  readonly chance: number;
  readonly equity: number;
}

export interface Verdict<Choice> {
  readonly best: Choice;
  readonly loss: number;
  readonly counts: boolean;
  /** The normalised equity, after the choice that was made, of the player on roll. */
  readonly equity: number;
}

function meanOf(rolls: readonly RollEquity[]): number {
  return rolls.reduce((sum, { chance, equity }) => sum + chance * equity, 0);
}

function isRollObvious(noDouble: number, double: number): boolean {
  return (
    Math.abs(noDouble - double) < SAME ||
    noDouble - double >= CLEAR_NO_DOUBLE ||
    Math.max(noDouble, double) < HOPELESS
  );
}

/** The engine's opinion, two rolls deep, of a position in which `own` is about to roll. */
export class Appraisal {
  readonly stakes: Stakes;
  #outlook: Outlook | undefined;

  constructor(private readonly situation: Situation) {
    this.stakes = modelOf(situation.variant).equity.stakesAt(situation);
  }

  get prospects(): CubeEquities {
    return cubeEquitiesOf(this.stakes, this.#ahead());
  }

  /** `own` decides whether to double, and `opp` whether to take, or where that is allowed to beaver. */
  judgeCube(choice: CubeChoice, mayBeaver = false): Verdict<CubeChoice> {
    const { noDouble, take } = this.prospects;
    const { stakes } = this;
    const beaver = mayBeaver
      ? stakes.normalise(stakes.doubled.doubled.rolling(this.#ahead()))
      : Number.POSITIVE_INFINITY;
    const double = Math.min(take, 1, beaver);
    const equity = { 'no-double': noDouble, double, take, pass: 1, beaver }[choice];
    if (isAnswer(choice)) {
      const best = double === beaver ? 'beaver' : take < 1 ? 'take' : 'pass';
      return { best, loss: equity - double, counts: true, equity };
    }
    return {
      best: double > noDouble ? 'double' : 'no-double',
      loss: Math.max(double, noDouble) - equity,
      counts: choice === 'double' || !isRollObvious(noDouble, double),
      equity,
    };
  }

  judgePlay(roll: Throw, steps: readonly Step[]): Verdict<readonly Step[]> & { forced: boolean } {
    const { variant, position } = this.situation;
    const result = applySteps(variant, position, steps);
    const forced = legalPlays(variant, position, roll).length < 2;
    const ranked = forced ? [] : rankPlays(this.situation, roll, result);
    const made = ranked.find((play) => positionKey(play.result) === positionKey(result));
    const [best] = ranked;
    const loss = best && made ? best.equity - made.equity : 0;
    return {
      best: best && loss > 0 ? best.steps : steps,
      loss,
      counts: !forced && (spreadOf(ranked) >= SAME || spreadOfPlays(this.situation, roll) >= SAME),
      forced,
      equity: this.#equityAfter(roll) - loss,
    };
  }

  /** For a roll whose play broke the rules: the best legal play, and no blame. */
  judgeIllegalPlay(roll: Throw): Verdict<readonly Step[]> & { forced: boolean } {
    const [best] = rankPlays(this.situation, roll);
    return {
      best: best?.steps ?? [],
      loss: 0,
      counts: false,
      forced: false,
      equity: this.#equityAfter(roll),
    };
  }

  /** What it is worth to move first, where a draw that is no roll decides that. */
  judgeDraw(): number {
    const other = new Appraisal(fromOtherSide(this.situation));
    return (meanOf(this.#possibilities()) + meanOf(other.#possibilities())) / 2;
  }

  /** `isDraw` is for backgammon's first roll, which is never a double and might have gone to the other player. */
  judgeRoll(roll: Throw, isDraw: boolean): { luck: number; variance: number; equity: number } {
    const all = isDraw && roll[0] !== roll[1] ? this.#openings() : this.#possibilities();
    const mean = meanOf(all);
    const variance = all.reduce((sum, { chance, equity }) => sum + chance * (equity - mean) ** 2, 0);
    const equity = this.#equityAfter(roll);
    return { luck: equity - mean, variance, equity };
  }

  #ahead(): Outlook {
    const { variant, position } = this.situation;
    this.#outlook ??= modelOf(variant).evaluator.outlook(position, 2, this.stakes.payoffs);
    return this.#outlook;
  }

  #possibilities(): RollEquity[] {
    const { stakes } = this;
    const outlook = this.#ahead();
    const futures = 'futures' in outlook ? outlook.futures : [];
    return futures.map((future, roll) => ({
      chance: ROLLS[roll]?.chance ?? 0,
      equity: stakes.normalise(-stakes.opposing.onTurn(future)),
    }));
  }

  #openings(): RollEquity[] {
    const other = new Appraisal(fromOtherSide(this.situation));
    const opening = (all: RollEquity[], sign: number): RollEquity[] =>
      all
        .filter(({ chance }) => chance > 1 / 36)
        .map(({ equity }) => ({ chance: 1 / 30, equity: sign * equity }));
    return [...opening(this.#possibilities(), 1), ...opening(other.#possibilities(), -1)];
  }

  #equityAfter(roll: Throw): number {
    const at = ROLLS.findIndex(({ dice }) => dice[0] === Math.max(...roll) && dice[1] === Math.min(...roll));
    return this.#possibilities()[at]?.equity ?? 0;
  }
}
