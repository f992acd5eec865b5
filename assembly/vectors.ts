// Nearly all of the computer's time goes here. Each function has a vector form and a plain one,
// which add in the same order and so agree to the last bit.

/** A feed lists the inputs of a layer that are not zero: the address of each one's row of weights, and its value. */
export const FEED_ENTRY: usize = 8;

export function feedRow(end: usize, row: usize, value: f32): usize {
  store<usize>(end, row);
  store<f32>(end, value, 4);
  return end + FEED_ENTRY;
}

/** Feeds the positive ones among `count` sums, a multiple of 32. Returns the feed's new end. */
export function feedPositive(start: usize, sums: usize, count: i32, rows: usize, rowBytes: usize): usize {
  let end = start;
  for (let first = 0; first < count; first += 32) {
    const block = sums + first * 4;
    let positive: u32 = 0;
    if (ASC_FEATURE_SIMD) {
      positive = signsOf16(block) | (signsOf16(block + 64) << 16);
    } else {
      for (let unit = 0; unit < 32; unit++) positive |= u32(load<i32>(block + unit * 4) >= 0) << unit;
    }
    for (; positive; positive &= positive - 1) {
      const unit = ctz(positive);
      end = feedRow(end, rows + (first + unit) * rowBytes, load<f32>(block + unit * 4));
    }
  }
  return end;
}

/** A bit for each of 16 floats whose sign is plus. Narrowing saturates, and so keeps the signs. */
function signsOf16(at: usize): u32 {
  const low = i16x8.narrow_i32x4_s(v128.load(at), v128.load(at, 16));
  const high = i16x8.narrow_i32x4_s(v128.load(at, 32), v128.load(at, 48));
  return i8x16.bitmask(i8x16.narrow_i16x8_s(low, high)) ^ 0xffff;
}

function plusScaled(sum: v128, row: v128, value: v128): v128 {
  return f32x4.add(sum, f32x4.mul(row, value));
}

/** Sums 32 columns at a time, which is what stays in the registers. */
function addWideColumns(sums: usize, base: usize, at: usize, feed: usize, end: usize): void {
  let a = v128.load(base + at, 0);
  let b = v128.load(base + at, 16);
  let c = v128.load(base + at, 32);
  let d = v128.load(base + at, 48);
  let e = v128.load(base + at, 64);
  let f = v128.load(base + at, 80);
  let g = v128.load(base + at, 96);
  let h = v128.load(base + at, 112);
  for (let entry = feed; entry < end; entry += FEED_ENTRY) {
    const row = load<usize>(entry) + at;
    const value = v128.load32_splat(entry, 4);
    a = plusScaled(a, v128.load(row, 0), value);
    b = plusScaled(b, v128.load(row, 16), value);
    c = plusScaled(c, v128.load(row, 32), value);
    d = plusScaled(d, v128.load(row, 48), value);
    e = plusScaled(e, v128.load(row, 64), value);
    f = plusScaled(f, v128.load(row, 80), value);
    g = plusScaled(g, v128.load(row, 96), value);
    h = plusScaled(h, v128.load(row, 112), value);
  }
  v128.store(sums + at, a, 0);
  v128.store(sums + at, b, 16);
  v128.store(sums + at, c, 32);
  v128.store(sums + at, d, 48);
  v128.store(sums + at, e, 64);
  v128.store(sums + at, f, 80);
  v128.store(sums + at, g, 96);
  v128.store(sums + at, h, 112);
}

function addFourColumns(sums: usize, base: usize, at: usize, feed: usize, end: usize): void {
  if (ASC_FEATURE_SIMD) {
    let sum = v128.load(base + at);
    for (let entry = feed; entry < end; entry += FEED_ENTRY) {
      sum = plusScaled(sum, v128.load(load<usize>(entry) + at), v128.load32_splat(entry, 4));
    }
    v128.store(sums + at, sum);
  } else {
    let a = load<f32>(base + at, 0);
    let b = load<f32>(base + at, 4);
    let c = load<f32>(base + at, 8);
    let d = load<f32>(base + at, 12);
    for (let entry = feed; entry < end; entry += FEED_ENTRY) {
      const row = load<usize>(entry) + at;
      const value = load<f32>(entry, 4);
      a += load<f32>(row, 0) * value;
      b += load<f32>(row, 4) * value;
      c += load<f32>(row, 8) * value;
      d += load<f32>(row, 12) * value;
    }
    store<f32>(sums + at, a, 0);
    store<f32>(sums + at, b, 4);
    store<f32>(sums + at, c, 8);
    store<f32>(sums + at, d, 12);
  }
}

/** Sets `width` sums to `base` plus each row of the feed times its value. */
export function addRows(sums: usize, base: usize, width: i32, feed: usize, end: usize): void {
  const bytes = usize(width * 4);
  let at: usize = 0;
  if (ASC_FEATURE_SIMD) {
    for (; at + 128 <= bytes; at += 128) addWideColumns(sums, base, at, feed, end);
  }
  for (; at < bytes; at += 16) addFourColumns(sums, base, at, feed, end);
}

/** `width` is a multiple of 8. */
export function addScaled(sums: usize, row: usize, value: f32, width: i32): void {
  if (ASC_FEATURE_SIMD) {
    const scale = f32x4.splat(value);
    for (let at: usize = 0; at < usize(width * 4); at += 32) {
      v128.store(sums + at, plusScaled(v128.load(sums + at), v128.load(row + at), scale));
      v128.store(sums + at, plusScaled(v128.load(sums + at, 16), v128.load(row + at, 16), scale), 16);
    }
  } else {
    for (let at: usize = 0; at < usize(width * 4); at += 4) {
      store<f32>(sums + at, load<f32>(sums + at) + load<f32>(row + at) * value);
    }
  }
}

function total(lanes: v128): f32 {
  return (
    f32x4.extract_lane(lanes, 0) +
    f32x4.extract_lane(lanes, 1) +
    f32x4.extract_lane(lanes, 2) +
    f32x4.extract_lane(lanes, 3)
  );
}

/** `width` is a multiple of 8. Only training uses this, so it has no plain form. */
export function dot(row: usize, other: usize, width: i32): f32 {
  let even = f32x4.splat(0);
  let odd = even;
  for (let at: usize = 0; at < usize(width * 4); at += 32) {
    even = plusScaled(even, v128.load(row + at), v128.load(other + at));
    odd = plusScaled(odd, v128.load(row + at, 16), v128.load(other + at, 16));
  }
  return total(f32x4.add(even, odd));
}

/** The positive sums, each times its weight. */
export function weighPositive(sums: usize, weights: usize, width: i32): f32 {
  if (ASC_FEATURE_SIMD) {
    const zero = f32x4.splat(0);
    let lanes = zero;
    for (let at: usize = 0; at < usize(width * 4); at += 16) {
      lanes = plusScaled(lanes, i32x4.max_s(v128.load(sums + at), zero), v128.load(weights + at));
    }
    return total(lanes);
  }
  let result: f32 = 0;
  for (let lane: usize = 0; lane < 16; lane += 4) {
    let sum: f32 = 0;
    for (let at = lane; at < usize(width * 4); at += 16) {
      sum += reinterpret<f32>(max(load<i32>(sums + at), 0)) * load<f32>(weights + at);
    }
    result += sum;
  }
  return result;
}
