// The results of every legal play. This repeats src/game/rules for speed, and a test holds the two together.
import {
  BAR,
  below,
  CHECKERS,
  checkersOn,
  closedBy,
  copyPosition,
  HEAD,
  HOME,
  highest,
  isNardy,
  JUDGED_BYTES,
  OPP,
  opposite,
  POINTS,
  placesOver,
} from './board';

/** Fifteen checkers can share four steps in 3,060 ways. */
const MOST_PLAYS = 4096;
export const PLAYS = memory.data(MOST_PLAYS * i32(JUDGED_BYTES), 16);

const SEEN_SLOTS = 1024;
const SEEN = memory.data(SEEN_SLOTS * 8, 8);
const BOARD = memory.data(64, 16);

let count = 0;
let leastWaste = 0;
let closed: u32 = 0;
/** The points of the opponent's route, in their numbering, that none of their checkers has reached. */
let unreached: u32 = 0;
let isOrdered = true;
let metFullBlock = false;
/** Keys start from a new number for each list, so that `SEEN` never needs clearing. */
let firstKey: u64 = 0;

const KEYS = memory.data(64 * 8, 8);
for (let place = 0, key: u64 = 1; place < 64; place++) {
  key = (key ^ (key >> 29)) * 0xbf58476d1ce4e5b9 + 1;
  store<u64>(KEYS + place * 8, key);
}

/** Which repeats slip through `SEEN` depends on the keys, so equal questions must start from equal ones. */
export function restartKeys(): void {
  if (firstKey !== 0) memory.fill(SEEN, 0, SEEN_SLOTS * 8);
  firstKey = 0;
}

function keyOf(place: i32): u64 {
  return load<u64>(KEYS + (place << 3));
}

function shift(from: usize, to: usize): void {
  store<u8>(BOARD + from, load<u8>(BOARD + from) - 1);
  store<u8>(BOARD + to, load<u8>(BOARD + to) + 1);
}

function keep(key: u64, waste: i32): void {
  if (waste > leastWaste) return;
  if (waste < leastWaste) count = 0;
  leastWaste = waste;
  const mark = key + waste;
  const slot = SEEN + usize(key >> 54) * 8;
  if (load<u64>(slot) === mark || count === MOST_PLAYS) return;
  store<u64>(slot, mark);
  copyPosition(PLAYS + usize(count++) * JUDGED_BYTES, BOARD);
}

function origins(occupied: u32, die: i32, fromHead: i32): u32 {
  const open = (POINTS & ~closed) << die;
  if (occupied >> BAR) return open & (1 << BAR);
  if (occupied >> (HOME + 1)) return occupied & open & (fromHead > 0 ? POINTS : below(HEAD));
  return occupied & (open | (1 << min(die, highest(occupied))));
}

function shutsInAll(occupied: u32): bool {
  const held = opposite(occupied) & unreached;
  const three = held & (held >> 1) & (held >> 2);
  return (three & (three >> 3)) !== 0;
}

/** `dice` holds those still to play, four bits each. `allowed` keeps the steps of a double in one order. */
function explore(occupied: u32, dice: i32, waste: i32, allowed: u32, fromHead: i32, key: u64): void {
  const die = dice & 15;
  const rest = dice >> 4;
  let hasMoved = false;
  for (let left = origins(occupied, die, fromHead) & allowed; left; left &= left - 1) {
    const from = i32(ctz(left));
    const to = max(from - die, 0);
    const after = ((occupied ^ (u32(checkersOn(BOARD, from) === 1) << from)) | (1 << to)) & ~1;
    if (unreached && shutsInAll(after)) {
      metFullBlock = true;
      continue;
    }
    hasMoved = true;
    const target = i32(OPP) + BAR - to;
    const hits = !isNardy && to > 0 && checkersOn(BOARD, target) === 1;
    const next = key + keyOf(to) - keyOf(from) + (hits ? keyOf(target) : 0);
    shift(from, to);
    if (hits) shift(target, OPP + BAR);
    if (rest === 0 || after === 0) keep(next, 0);
    else {
      const order = isOrdered && (rest & 15) === die ? below(from + 1) : ~0;
      explore(after, rest, waste - die, order, fromHead - i32(from === HEAD), next);
    }
    if (hits) shift(OPP + BAR, target);
    shift(to, from);
  }
  if (!hasMoved) keep(key, waste);
}

function exploreRoll(high: i32, low: i32): void {
  const occupied = placesOver(BOARD, 0);
  const freesTwo =
    high === low && checkersOn(BOARD, HEAD) === CHECKERS && (high === 3 || high === 4 || high === 6);
  const fromHead = isNardy ? 1 + i32(freesTwo) : 4;
  count = 0;
  leastWaste = i32.MAX_VALUE;
  firstKey += 0x9e3779b97f4a7c15;
  if (high === low) explore(occupied, high * 0x1111, 4 * high, ~0, fromHead, firstKey);
  else {
    explore(occupied, high | (low << 4), high + low, ~0, fromHead, firstKey);
    explore(occupied, low | (high << 4), high + low, ~0, fromHead, firstKey);
  }
}

/** Fills `PLAYS` and returns their number. When nothing can move, the one result is the position itself. */
export function listPlays(position: usize, high: i32, low: i32): i32 {
  copyPosition(BOARD, position);
  closed = closedBy(BOARD + OPP);
  unreached = isNardy && checkersOn(BOARD + OPP, 0) === 0 ? below(ctz(placesOver(BOARD + OPP, 0))) : 0;
  isOrdered = true;
  metFullBlock = false;
  exploreRoll(high, low);
  if (metFullBlock && high === low) {
    // Steps that make a forbidden block in one order may avoid it in another.
    isOrdered = false;
    exploreRoll(high, low);
  }
  return count;
}
