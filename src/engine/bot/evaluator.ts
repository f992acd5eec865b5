import {
  BAR,
  CHECKERS,
  flip,
  hasBorneOffAll,
  type Position,
  pipCount,
  rearmost,
  type Variant,
} from '../../game/rules/index.js';
import { type Address, JUDGED_BYTES, type Kernel } from './kernel.js';
import { type Outcomes, opposing, type Payoffs } from './outcomes.js';
import { ROLLS } from './rolls.js';

/** How many rolls to look ahead. */
export type Plies = 0 | 1 | 2;

/** What a player who is about to roll can expect: their chances, or the other player's outlook after each of `ROLLS`. */
export type Outlook =
  { readonly outcomes: Outcomes; readonly efficiency: number } | { readonly futures: readonly Outlook[] };

/**
 * Janowski's cube efficiency: where real games lie between one in which the cube is never turned
 * again (0) and one so smooth that every double comes exactly at the take point (1).
 */
export const USUAL_EFFICIENCY = 0.68;

function isRace(variant: Variant, { own, opp }: Position): boolean {
  return variant === 'backgammon'
    ? rearmost(own) + rearmost(opp) < BAR
    : Math.max(rearmost(own), rearmost(opp)) <= 12;
}

/** The shorter a race, the more one roll changes. */
function efficiencyIn(variant: Variant, position: Position): number {
  if (!isRace(variant, position)) return USUAL_EFFICIENCY;
  return Math.min(Math.max(0.55 + pipCount(position.own) / 800, 0.6), 0.7);
}

/** Searches with a kernel. Every answer depends on its question alone. */
export class Evaluator {
  /** Where the results of the first roll wait while the replies to them are searched. */
  readonly #waiting: Address;

  constructor(readonly kernel: Kernel) {
    this.#waiting = kernel.run.allocate(ROLLS.length * JUDGED_BYTES);
  }

  /** The chances of `own`, who is about to roll, without looking ahead. */
  beforeRoll(position: Position): Outcomes {
    const { kernel } = this;
    kernel.run.restart();
    kernel.run.judge(kernel.write(flip(position)));
    return kernel.opposingOutcomesAt(kernel.scratch);
  }

  /** Each roll on the way is played for the most of `payoffs`, as if there were no cube. */
  outlook(position: Position, plies: Plies, payoffs: Payoffs): Outlook {
    const { kernel } = this;
    const efficiency = efficiencyIn(kernel.variant, position);
    if (plies === 0 || hasBorneOffAll(position.opp))
      return { outcomes: this.beforeRoll(position), efficiency };

    const atSight = (played: Address): Outlook => ({
      outcomes: kernel.opposingOutcomesAt(played),
      efficiency,
    });
    const futures: Address = kernel.run.FUTURES.value;
    kernel.run.restart();
    kernel.setPayoffs(payoffs);
    kernel.run.playEachRoll(kernel.write(position));
    if (plies === 1) return eachRoll(futures, atSight);

    kernel.bytes.copyWithin(this.#waiting, futures, futures + ROLLS.length * JUDGED_BYTES);
    kernel.setPayoffs(opposing(payoffs));
    return eachRoll(this.#waiting, (played) => {
      if (kernel.bytes[played] === CHECKERS) return atSight(played);
      kernel.run.playEachRoll(kernel.flip(played, kernel.scratch));
      return eachRoll(futures, atSight);
    });
  }
}

function eachRoll(first: Address, outlookAfter: (played: Address) => Outlook): Outlook {
  return { futures: ROLLS.map((_, roll) => outlookAfter(first + roll * JUDGED_BYTES)) };
}
