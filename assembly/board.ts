// A position is 64 bytes: the checkers of `own` on places 0 (off) to 25 (bar), then those of `opp` from byte 32.
// A judged position goes on with the chances of the six results, and their worth, as floats.
// A set of points has point `p` as bit `p`, so a shift moves every checker at once.

export const BAR = 25;
export const HEAD = 24;
export const HOME = 6;
export const CHECKERS = 15;
export const OPP: usize = 32;
export const POSITION_BYTES: usize = 64;
export const CHANCES: usize = 64;
export const WORTH: usize = 88;
export const JUDGED_BYTES: usize = 96;
export const POINTS: u32 = (1 << BAR) - 2;

export let isNardy = false;

export function playNardy(): void {
  isNardy = true;
}

export function checkersOn(side: usize, place: i32): i32 {
  return load<u8>(side + place);
}

export function below(point: i32): u32 {
  return (1 << point) - 1;
}

export function highest(points: u32): i32 {
  return 31 - clz(points | 1);
}

/** The places with more than `count` checkers, those borne off aside. */
export function placesOver(side: usize, count: i32): u32 {
  let places: u32 = 0;
  if (ASC_FEATURE_SIMD) {
    const limit = i8x16.splat(i8(count));
    places = i8x16.bitmask(i8x16.gt_s(v128.load(side), limit));
    places |= i8x16.bitmask(i8x16.gt_s(v128.load(side, 16), limit)) << 16;
  } else {
    for (let place = 1; place <= BAR; place++) places |= u32(checkersOn(side, place) > count) << place;
  }
  return places & ~1;
}

/** The places on which two sides differ. */
export function differences(side: usize, other: usize): u32 {
  let places: u32 = 0;
  if (ASC_FEATURE_SIMD) {
    places = i8x16.bitmask(i8x16.ne(v128.load(side), v128.load(other)));
    places |= i8x16.bitmask(i8x16.ne(v128.load(side, 16), v128.load(other, 16))) << 16;
  } else {
    for (let at = 0; at <= BAR; at++) places |= u32(checkersOn(side, at) !== checkersOn(other, at)) << at;
  }
  return places;
}

/** The same points in the other side's numbering. */
export function opposite(places: u32): u32 {
  let points = places & POINTS;
  if (isNardy) return ((points << 12) | ((points >> 12) & ~1)) & POINTS;
  points = ((points >> 1) & 0x55555555) | ((points & 0x55555555) << 1);
  points = ((points >> 2) & 0x33333333) | ((points & 0x33333333) << 2);
  points = ((points >> 4) & 0x0f0f0f0f) | ((points & 0x0f0f0f0f) << 4);
  return bswap<u32>(points) >> 6;
}

/** The points on which the other side may not land, in its numbering. */
export function closedBy(side: usize): u32 {
  return opposite(placesOver(side, isNardy ? 0 : 1));
}

/** Whether neither side can hinder the other any more, given their rearmost checkers. */
export function isRace(ownLast: i32, oppLast: i32): bool {
  return isNardy ? max(ownLast, oppLast) <= 12 : ownLast + oppLast < BAR;
}

export function copySide(to: usize, from: usize): void {
  if (ASC_FEATURE_SIMD) {
    v128.store(to, v128.load(from));
    v128.store(to, v128.load(from, 16), 16);
  } else {
    for (let at: usize = 0; at < OPP; at += 8) store<u64>(to + at, load<u64>(from + at));
  }
}

export function copyPosition(to: usize, from: usize): void {
  copySide(to, from);
  copySide(to + OPP, from + OPP);
}
