import { BAR, checkersOn, HOME_SIZE, makeSide, moveChecker, OFF, rearmost } from './position.js';
import type { VariantRules } from './variant.js';

function opposite(point: number): number {
  return BAR - point;
}

export const backgammon: VariantRules = {
  start: makeSide({ 24: 2, 13: 5, 8: 3, 6: 5 }),
  opening: 'draw',
  cubeByDefault: true,
  highestWin: 3,
  opposite,

  obstacle({ own, opp }, [from, to]) {
    if (from !== BAR && checkersOn(own, BAR) > 0) return 'bar-first';
    if (to !== OFF && checkersOn(opp, opposite(to)) > 1) return 'point-closed';
    return undefined;
  },

  move({ own, opp }, [from, to]) {
    const hits = to !== OFF && checkersOn(opp, opposite(to)) === 1;
    return { own: moveChecker(own, from, to), opp: hits ? moveChecker(opp, opposite(to), BAR) : opp };
  },

  winValue(loser) {
    if (checkersOn(loser, OFF) > 0) return 1;
    return rearmost(loser) >= opposite(HOME_SIZE) ? 3 : 2;
  },
};
