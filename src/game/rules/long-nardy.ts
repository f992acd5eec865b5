import { CHECKERS, checkersOn, makeSide, moveChecker, OFF, type Side, type Throw } from './position.js';
import type { VariantRules } from './variant.js';

export const HEAD = 24;
const BLOCK_LENGTH = 6;

/** With these, a lone first checker runs into the opponent's head before the roll is used up. */
const DOUBLES_THAT_FREE_TWO = [3, 4, 6];

function opposite(point: number): number {
  return ((point + 11) % HEAD) + 1;
}

function headAllowance(onHeadAtTurnStart: number, [first, second]: Throw): number {
  // A first roll can always be played, so a full head means the player's first turn.
  const isFirstTurn = onHeadAtTurnStart === CHECKERS;
  return isFirstTurn && first === second && DOUBLES_THAT_FREE_TWO.includes(first) ? 2 : 1;
}

/** Walks the opponent's route backwards from its end, as far as their leading checker. */
export function shutsInAll(own: Side, opp: Side): boolean {
  if (checkersOn(opp, OFF) > 0) return false;
  let run = 0;
  for (let point = 1; point <= HEAD && checkersOn(opp, point) === 0; point++) {
    run = checkersOn(own, opposite(point)) > 0 ? run + 1 : 0;
    if (run === BLOCK_LENGTH) return true;
  }
  return false;
}

export const longNardy: VariantRules = {
  start: makeSide({ [HEAD]: CHECKERS }),
  opening: 'roll',
  cubeByDefault: false,
  highestWin: 2,
  opposite,

  obstacle({ own, opp }, [from, to], roll, made) {
    if (from === HEAD) {
      const alreadyLeft = made.filter(([origin]) => origin === HEAD).length;
      if (alreadyLeft >= headAllowance(checkersOn(own, HEAD) + alreadyLeft, roll)) return 'head-limit';
    }
    if (to !== OFF && checkersOn(opp, opposite(to)) > 0) return 'point-closed';
    return shutsInAll(moveChecker(own, from, to), opp) ? 'full-block' : undefined;
  },

  move({ own, opp }, [from, to]) {
    return { own: moveChecker(own, from, to), opp };
  },

  winValue(loser) {
    return checkersOn(loser, OFF) > 0 ? 1 : 2;
  },
};
