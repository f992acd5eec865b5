// For each way to have up to 15 checkers at home, the chance of needing exactly n more rolls,
// when every roll is played so as to need the fewest on average.
import { CHECKERS, checkersOn, HOME } from './board';
import { addScaled } from './vectors';

const POSITIONS = 54264;
/** Fifteen checkers on the six point take at most 30 rolls. */
const MOST_ROLLS = 32;
const ROW: usize = MOST_ROLLS * 4;

const SIDE = memory.data(8);
/** For each die, the positions that one step can lead to, after their number. */
const STEPS = memory.data((HOME + 1) * 8 * 4, 4);
let chances: usize = 0;
let means: usize = 0;
/** For each position and die, the best position after 1, 2, 3 and 4 steps with that die. */
let bests: usize = 0;

/** The rank in the combinatorial number system, in which every step leads to a lower one. */
function rankOf(side: usize): i32 {
  let rank = 0;
  for (let order = 1, behind = 0; order <= HOME; order++) {
    behind += checkersOn(side, HOME + 1 - order);
    rank += load<u16>(BINOMIALS + ((order << 4) + behind) * 2);
  }
  return rank;
}

const BINOMIALS = memory.data((HOME + 1) * 16 * 2, 2);
for (let behind = 0; behind <= CHECKERS; behind++) {
  for (let order = 1, ways = 1; order <= HOME; order++) {
    ways = (ways * (behind + order - 1)) / order;
    store<u16>(BINOMIALS + ((order << 4) + behind) * 2, ways);
  }
}

function meanOf(rank: i32): f32 {
  return load<f32>(means + rank * 4);
}

function bestAt(rank: i32, die: i32, steps: i32): usize {
  return bests + ((rank * HOME + die - 1) * 4 + steps - 1) * 2;
}

function add(place: i32, checkers: i32): void {
  store<u8>(SIDE + place, checkersOn(SIDE, place) + checkers);
}

function listSteps(die: i32, last: i32): void {
  let count = 0;
  for (let from = min(die, last); from <= last; from++) {
    if (checkersOn(SIDE, from) === 0) continue;
    add(from, -1);
    add(max(from - die, 0), 1);
    store<i32>(STEPS + (die * 8 + ++count) * 4, rankOf(SIDE));
    add(max(from - die, 0), -1);
    add(from, 1);
  }
  store<i32>(STEPS + die * 8 * 4, count);
}

/** The best position after a step with `first`, and then `steps` more with `second`. */
function bestAfter(first: i32, second: i32, steps: i32): i32 {
  let best = -1;
  for (let at = load<i32>(STEPS + first * 8 * 4); at > 0; at--) {
    let rank = load<i32>(STEPS + (first * 8 + at) * 4);
    if (steps > 0) rank = load<u16>(bestAt(rank, second, steps));
    if (best < 0 || meanOf(rank) < meanOf(best)) best = rank;
  }
  return best;
}

function addRoll(rank: i32, result: i32, chance: f32): void {
  // The last column is always empty, so the shifted row adds nothing to the next one.
  addScaled(chances + rank * ROW + 4, chances + result * ROW, chance, MOST_ROLLS);
  store<f32>(means + rank * 4, meanOf(rank) + chance * (1 + meanOf(result)));
}

function solve(): void {
  const rank = rankOf(SIDE);
  if (rank === 0) return;
  let last = HOME;
  while (checkersOn(SIDE, last) === 0) last--;
  for (let high = 1; high <= HOME; high++) {
    listSteps(high, last);
    for (let steps = 1; steps <= 4; steps++)
      store<u16>(bestAt(rank, high, steps), bestAfter(high, high, steps - 1));
    addRoll(rank, load<u16>(bestAt(rank, high, 4)), <f32>1 / 36);
    for (let low = 1; low < high; low++) {
      const highFirst = bestAfter(high, low, 1);
      const lowFirst = bestAfter(low, high, 1);
      addRoll(rank, meanOf(lowFirst) < meanOf(highFirst) ? lowFirst : highFirst, <f32>2 / 36);
    }
  }
}

/** Goes, in order of rank, through the positions with `checkers` on `point` and above. */
function solveAll(point: i32, checkers: i32): void {
  for (let higher = 0; higher <= (point === HOME ? 0 : checkers); higher++) {
    store<u8>(SIDE + point, checkers - higher);
    if (point === HOME) solve();
    else solveAll(point + 1, higher);
  }
}

function build(): void {
  chances = heap.alloc((POSITIONS + 1) * ROW);
  means = heap.alloc(POSITIONS * 4);
  bests = heap.alloc(POSITIONS * HOME * 4 * 2);
  store<f32>(chances, 1);
  solveAll(0, CHECKERS);
}

/** The chance that `waiter` is off first, with `roller` about to roll. The table is built at the first call. */
export function chanceToBeOffFirst(waiter: usize, roller: usize): f32 {
  if (chances === 0) build();
  const waiterRow = chances + rankOf(waiter) * ROW;
  const rollerRow = chances + rankOf(roller) * ROW;
  let waiterIsOff: f32 = 0;
  let chance: f32 = 0;
  for (let at: usize = 0; at < ROW; at += 4) {
    chance += waiterIsOff * load<f32>(rollerRow + at);
    waiterIsOff += load<f32>(waiterRow + at);
  }
  return min<f32>(chance, 1);
}
