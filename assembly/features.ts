// What a network is slow to work out from the bare board: the race, blocks, shots, and how freely the dice play.
import {
  BAR,
  below,
  CHECKERS,
  checkersOn,
  closedBy,
  HEAD,
  HOME,
  highest,
  isNardy,
  isRace,
  OPP,
  opposite,
  POINTS,
  placesOver,
} from './board';

const PER_SIDE = 30;
export const FEATURES = 64;

/** Half an average roll: what being on roll is worth in a race. */
const PIPS_FOR_THE_ROLL = 4;

/** For each set of closed points among the 12 before a checker, the rolls of 36 that it can play both dice of. */
const ESCAPES = memory.data(4096);
for (let closed = 0; closed < 4096; closed++) {
  let rolls = 0;
  for (let first = 1; first <= 6; first++) {
    for (let second = 1; second <= 6; second++) {
      const stopped = (closed >> (12 - first)) & (closed >> (12 - second));
      rolls += ~(stopped | (closed >> (12 - first - second))) & 1;
    }
  }
  store<u8>(ESCAPES + closed, rolls);
}

let next: usize = 0;

/** A zero is written as -0, which a feed leaves out. */
function put(value: f32): void {
  store<f32>(next, -(0 - value));
  next += 4;
}

function putShare(count: i32, whole: f32): void {
  put(f32(count) * (1 / whole));
}

function blockedRolls(closed: u32, point: i32): i32 {
  return 36 - load<u8>(ESCAPES + usize(((u64(closed) << 12) >> point) & 4095));
}

function longestRun(points: u32): i32 {
  let length = 0;
  for (let rest = points; rest; rest &= rest >> 1) length++;
  return length;
}

/** The chance of a hit, of a choice of hits, and the pips that the best hit costs the other side. */
function putShots(occupied: u32, onBar: i32, blots: u32, open: u32): void {
  const first: u32 = onBar ? 1 << BAR : occupied;
  let rolls = 0;
  let choices = 0;
  let pips = 0;
  for (let high = 1; blots && high <= 6; high++) {
    const byHigh = (first >> high) & open;
    for (let low = 1; low < high; low++) {
      const byLow = (first >> low) & open;
      const thenLow = select<u32>((occupied | byHigh) >> low, 0, byHigh);
      const thenHigh = select<u32>((occupied | byLow) >> high, 0, byLow);
      const hit = (byHigh | byLow | select<u32>(0, thenLow | thenHigh, onBar > 1)) & blots;
      rolls += 2 * i32(hit !== 0);
      choices += 2 * i32((hit & (hit - 1)) !== 0);
      pips += 2 * highest(hit);
    }
    let reached = byHigh;
    for (let step = max(onBar, 1); byHigh && step < 4; step++)
      reached |= ((occupied | reached) >> high) & open;
    rolls += i32((reached & blots) !== 0);
    pips += highest(reached & blots);
  }
  putShare(rolls, 18);
  putShare(choices, 9);
  putShare(pips, 200);
}

function putBackgammon(side: usize, other: usize, occupied: u32, closed: u32): void {
  const last = highest(occupied);
  const onBar = checkersOn(side, BAR);
  const opposing = placesOver(other, 0);
  const blots = opposite(opposing) & ~closed & below(last);
  const made = placesOver(side, 1) & POINTS;
  const shots = next;
  putShots(occupied, onBar, blots, POINTS & ~closed);
  const homePoints = i32(popcnt(made & below(HOME + 1)));
  put(load<f32>(shots) * f32(homePoints * homePoints) * (<f32>1 / 16));
  putShare(popcnt(blots), 3);

  const shut = i32(popcnt(closed >> (BAR - HOME)));
  putShare(shut * shut, 20);
  putShare(onBar ? shut * shut : 0, 20);
  putShare(onBar * shut, 8);
  let worstBlock = 0;
  for (let point = 16; point <= BAR; point++) worstBlock = max(worstBlock, blockedRolls(closed, point));
  putShare(worstBlock, 24);

  const theirLast = BAR - highest(opposing);
  const anchor = highest(made);
  let toBreakContact = 0;
  let toSpare = 0;
  let toLeaveTheirHome = 0;
  for (let rest = occupied; rest; rest &= rest - 1) {
    const point = i32(ctz(rest));
    const checkers = checkersOn(side, point);
    toBreakContact += checkers * max(point + 1 - theirLast, 0);
    toLeaveTheirHome += checkers * max(point - 18, 0);
    // What can be played without giving up an anchor or a point at home.
    toSpare += select(0, checkers, point > 17 && checkers > 1) * max(point - HOME, 0);
  }
  putShare(toBreakContact, 100);
  put(sqrt(f32(toSpare)) * 0.125);
  putShare(toLeaveTheirHome, 15);
  putShare(i32(anchor > 17), 1);
  putShare(anchor > 17 ? BAR - highest((made >> 18) & -(made >> 18)) - 18 : 0, 5);
  putShare(i32(popcnt(made >> 19) > 1), 1);
  putShare(popcnt(made >> (theirLast + 1)), 4);
  putShare(popcnt((occupied & ~made & POINTS) >> (theirLast + 1)), 3);
  putShare(popcnt(occupied & ~made & below(HOME + 1)), 2);
  // An odd checker at the back is what leaves a shot while bearing in and off.
  const front = checkersOn(side, last) + checkersOn(side, highest(occupied & below(last)));
  putShare(last <= 8 ? front & 1 : 0, 1);
  putShare(last <= 8 ? checkersOn(side, last) & 1 : 0, 1);
}

/** For each point, how many dice a checker on it can expect to find closed on its way home. */
const WAITS = memory.data((HEAD + 1) * 4, 4);

function waitFrom(point: i32): f32 {
  return load<f32>(WAITS + point * 4);
}

/** Takes the blocks to stand still, except that a full one lets a checker by in the end. */
function findWaits(closed: u32, last: i32): void {
  let ahead: f32 = 0;
  for (let point = HOME + 1; point <= last; point++) {
    const shut = f32(popcnt((closed >> (point - 6)) & 63));
    const wait = (shut + ahead) * (1 / max<f32>(6 - shut, 0.25));
    store<f32>(WAITS + point * 4, select<f32>(0, wait, (closed >> point) & 1));
    ahead = max<f32>(ahead + (waitFrom(point) - waitFrom(point - 6)), 0);
  }
}

/** How long the side will be held up, and how many pips it can play meanwhile without giving up a block. */
function putTiming(side: usize, outside: u32, blocking: u32, closed: u32): void {
  const last = highest(outside);
  findWaits(closed, last);
  let waits: f32 = 0;
  let sparePips: f32 = 0;
  for (let rest = outside; rest; rest &= rest - 1) {
    const point = i32(ctz(rest));
    const checkers = checkersOn(side, point);
    waits += f32(checkers) * waitFrom(point);
    sparePips += f32((checkers - ((blocking >> point) & 1)) * (point - HOME)) / (1 + waitFrom(point));
  }
  put(sqrt(waits) * 0.125);
  put(sqrt(waitFrom(last)) * 0.25);
  put(sqrt(f32(checkersOn(side, HEAD)) * waitFrom(last)) * 0.125);
  put(sqrt(sparePips) * 0.125);
}

/** A die that few checkers can play is a die soon wasted, or one that breaks a block. */
function putNardy(side: usize, other: usize, occupied: u32, closed: u32): void {
  const outside = occupied & ~below(HOME + 1);
  const inTheirWay = opposite(below(highest(placesOver(other, 0))));
  const spare = (placesOver(side, 1) | ~inTheirWay) & outside;
  const open = POINTS & ~closed;
  let wastedDice = 0;
  let breakingDice = 0;
  let reached: u32 = 0;
  for (let die = 1; die <= 6; die++) {
    const once = open << die;
    const twice = once & (once << die);
    const thrice = once & (twice << die);
    put(outside ? 1 / f32(popcnt(outside & once) + 1) : 0);
    const spareSteps = popcnt(spare & once) + popcnt(spare & twice) + popcnt(spare & thrice);
    put(outside ? 1 / f32(spareSteps + 1) : 0);
    wastedDice += i32(outside !== 0 && (occupied & once) === 0);
    breakingDice += i32((outside & once) !== 0 && (spare & once) === 0);
    reached |= spare >> die;
  }
  putShare(popcnt(closed & below(highest(occupied))), 8);
  putShare(popcnt(occupied), 8);
  putShare(wastedDice, 2);
  putShare(breakingDice, 2);
  putShare(popcnt(reached & open & inTheirWay & ~occupied), 4);
  putTiming(side, outside, inTheirWay, closed);
}

/** Returns the side's pip count. */
function putSide(side: usize, other: usize, isContact: bool): i32 {
  const occupied = placesOver(side, 0);
  const closed = isContact ? closedBy(other) : 0;
  const last = highest(occupied);
  let pips = 0;
  let pipsToHome = 0;
  let crossings = 0;
  let hindrance = 0;
  let worstBlock = 0;
  for (let rest = occupied; rest; rest &= rest - 1) {
    const point = i32(ctz(rest));
    const checkers = checkersOn(side, point);
    const blocked = blockedRolls(closed, point);
    pips += checkers * point;
    pipsToHome += checkers * max(point - HOME, 0);
    crossings += checkers * (((point - 1) * 43) >> 8);
    hindrance += checkers * blocked;
    worstBlock = max(worstBlock, blocked);
  }
  putShare(checkersOn(side, 0), f32(CHECKERS) / 2);
  putShare(pips, 150);
  put(sqrt(f32(pipsToHome)) * 0.125);
  put(sqrt(f32(crossings)) * 0.25);
  putShare(last, 24);
  if (!isContact) return pips;

  const run = longestRun(closed & below(last));
  putShare(run * run, 20);
  putShare(blockedRolls(closed, last), 24);
  putShare(worstBlock, 24);
  putShare(hindrance, isNardy ? 240 : 80);
  if (isNardy) putNardy(side, other, occupied, closed);
  else putBackgammon(side, other, occupied, closed);
  return pips;
}

/** Writes the features of a position in which `opp` is about to roll. None is below zero. */
export function writeFeatures(position: usize, features: usize): void {
  const isContact = !isRace(highest(placesOver(position, 0)), highest(placesOver(position + OPP, 0)));
  for (let at: usize = 0; at < usize(FEATURES * 4); at += 8) store<u64>(features + at, 0x8000000080000000);
  next = features;
  const ownPips = putSide(position, position + OPP, isContact);
  next = features + PER_SIDE * 4;
  const oppPips = putSide(position + OPP, position, isContact);
  // The spread of a race grows with the root of its length.
  const lead = f32(oppPips - PIPS_FOR_THE_ROLL - ownPips) / sqrt(f32(ownPips + oppPips + 8));
  next = features + (2 * PER_SIDE + (isContact ? 0 : 2) + i32(lead < 0)) * 4;
  put(abs(lead) * 0.5);
}
