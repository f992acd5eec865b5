import {
  BAR,
  CHECKERS,
  HOME_SIZE,
  OFF,
  type Position,
  rulesOf,
  type Side,
  type Variant,
} from '../rules/index.js';
import { below, chanceToReach, highest, landings, longestRun, type PointSet, size } from './point-sets.js';

const PER_POINT = 4;
const COUNTS = BAR * PER_POINT;
const PER_SIDE = COUNTS + 13;
export const INPUTS = 2 * PER_SIDE + 3;

/** Half an average roll: what being on roll is worth in a race. */
const PIPS_FOR_THE_ROLL = 4;

/** Writes the network's inputs for a position in which `opp` is about to roll. */
export function encode(variant: Variant, { own, opp }: Position, inputs: Float64Array): void {
  inputs.fill(0);
  const ownPips = encodeSide(variant, own, opp, inputs, 0);
  const oppPips = encodeSide(variant, opp, own, inputs, PER_SIDE);
  // The spread of a race grows with the root of its length.
  const lead = (oppPips - PIPS_FOR_THE_ROLL - ownPips) / Math.sqrt(ownPips + oppPips + 8);
  const isRace = inputs[COUNTS] === 0 && inputs[PER_SIDE + COUNTS] === 0;
  inputs[2 * PER_SIDE] = isRace ? 1 : 0;
  inputs[2 * PER_SIDE + (isRace ? 1 : 2)] = lead / 2;
}

/** Returns the side's pip count. */
function encodeSide(variant: Variant, side: Side, other: Side, inputs: Float64Array, start: number): number {
  const { opposite } = rulesOf(variant);
  const closesPoint = variant === 'backgammon' ? 2 : 1;
  let occupied: PointSet = 0;
  let closed: PointSet = 0;
  let blots: PointSet = 0;
  let pips = 0;
  let pipsToHome = 0;

  for (let point = 1; point <= BAR; point++) {
    const opposing = other[point] ?? 0;
    if (opposing > 0 && point < BAR) {
      if (opposing >= closesPoint) closed |= 1 << opposite(point);
      else blots |= 1 << opposite(point);
    }
    const checkers = side[point] ?? 0;
    if (checkers === 0) continue;
    occupied |= 1 << point;
    pips += checkers * point;
    if (point > HOME_SIZE) pipsToHome += checkers * (point - HOME_SIZE);
    const at = start + (point - 1) * PER_POINT;
    inputs[at + Math.min(checkers, 3) - 1] = 1;
    if (checkers > 3) inputs[at + 3] = (checkers - 3) / 4;
  }

  const last = highest(occupied);
  const ahead = closed & below(last);
  const inContact = (ahead | (blots & below(last))) !== 0 || (other[BAR] ?? 0) > 0;
  let at = start + COUNTS;
  inputs[at++] = inContact ? 1 : 0;
  inputs[at++] = (side[OFF] ?? 0) / CHECKERS;
  inputs[at++] = pips / 200;
  inputs[at++] = Math.sqrt(pipsToHome) / 8;
  inputs[at++] = longestRun(ahead) ** 2 / 25;
  if (!inContact) return pips;

  if (variant === 'backgammon') {
    const entries = size(closed >> (BAR - HOME_SIZE));
    const shots = chanceToReach(occupied, blots, closed);
    inputs[at++] = 2 * shots;
    inputs[at++] = 2 * chanceToReach(occupied, blots & below(13), closed);
    inputs[at++] = entries ** 2 / 25;
    inputs[at++] = last === BAR ? entries ** 2 / 25 : 0;
    inputs[at++] = size(blots & below(last)) / 3;
    inputs[at++] = last > 12 ? 1 - chanceToReach(1 << last, below(last - 6), closed) : 0;
    inputs[at++] = last > 12 ? size(ahead >> (last - 12)) / 6 : 0;
    inputs[at++] = (shots * size(occupied & below(HOME_SIZE + 1)) ** 2) / 12;
  } else {
    // A die that few checkers outside home can play is a die soon wasted, or one that breaks a block.
    const outside = occupied & ~below(HOME_SIZE + 1);
    for (let die = 1; die <= 6; die++)
      inputs[at++] = outside ? 1 / (1 + size(landings(outside, die, closed))) : 0;
    inputs[at++] = last > HOME_SIZE ? size(ahead >> (last - HOME_SIZE)) ** 2 / 25 : 0;
    inputs[at++] = size(ahead) / 10;
  }
  return pips;
}
