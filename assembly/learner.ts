// The kernel with backpropagation and Adam added. Only training uses it, and only in the vector form.
import { CHANCES, JUDGED_BYTES, WORTH } from './board';
import { judge } from './judge';
import {
  first,
  Layer,
  last,
  runScout,
  scout,
  scoutOutput,
  second,
  third,
  WEIGHTS,
  weightCount,
} from './network';
import { addScaled, FEED_ENTRY, total } from './vectors';

export * from './index';
export { isInTable } from './judge';
export { runScout } from './network';

const MOMENTUM: f32 = 0.9;
const SQUARE_MOMENTUM: f32 = 0.998;
const WEIGHT_DECAY: f32 = 0.02;
/** The gap in worth between two plays that the scout should see as odds of e to 1. */
const SCOUT_SCALE: f32 = 0.04;

const BYTES = usize(weightCount * 4);
/** How far each weight's gradient lies from the weight. */
const TO_GRADIENT = heap.alloc(BYTES) - WEIGHTS;
/** Adam's running means of the gradient, then of its square. */
const MOMENTS = heap.alloc(2 * BYTES);
const ERRORS = heap.alloc(first.rowBytes);
const ERRORS_BELOW = heap.alloc(first.rowBytes);
const TRIAL = heap.alloc(JUDGED_BYTES);

function randomise(layer: Layer, rows: i32, reach: f32): void {
  for (let at = 0; at < rows * layer.width; at++)
    store<f32>(layer.weights + at * 4, reach * (2 * f32(Math.random()) - 1));
}

export function randomiseWeights(seed: i32): void {
  Math.seedRandom(seed);
  randomise(first, first.inputs, 0.12);
  randomise(second, second.inputs, 0.12);
  randomise(third, third.inputs, 0.25);
  randomise(last, last.inputs, 0.1);
  randomise(scout, scout.inputs, 0.15);
  randomise(scoutOutput, 1, 0.5);
}

function dot(row: usize, errors: usize, bytes: usize): f32 {
  let even = f32x4.splat(0);
  let odd = even;
  for (let at: usize = 0; at < bytes; at += 32) {
    even = f32x4.add(even, f32x4.mul(v128.load(row + at), v128.load(errors + at)));
    odd = f32x4.add(odd, f32x4.mul(v128.load(row + at, 16), v128.load(errors + at, 16)));
  }
  return total(f32x4.add(even, odd));
}

function accumulate(layer: Layer, errors: usize): void {
  addScaled(layer.biases + TO_GRADIENT, errors, 1, layer.width);
  for (let entry = layer.feed; entry < layer.feedEnd; entry += FEED_ENTRY) {
    addScaled(load<usize>(entry) + TO_GRADIENT, errors, load<f32>(entry, 4), layer.width);
  }
}

/** A unit that did not fire gets no blame. */
function passBack(layer: Layer, errors: usize, below: Layer, errorsBelow: usize): void {
  accumulate(layer, errors);
  memory.fill(errorsBelow, 0, below.rowBytes);
  for (let entry = layer.feed; entry < layer.feedEnd; entry += FEED_ENTRY) {
    const row = load<usize>(entry);
    const unit = i32((row - layer.weights) >> ctz(layer.rowBytes));
    if (unit >= below.width) break;
    store<f32>(errorsBelow + unit * 4, dot(row, errors, layer.rowBytes));
  }
}

/** Notes the gradient of the cross-entropy against the example's chances. Returns by how much its worth was missed. */
export function study(example: usize): f32 {
  memory.copy(TRIAL, example, JUDGED_BYTES);
  first.restart();
  const worth = judge(TRIAL);
  memory.fill(ERRORS, 0, last.rowBytes);
  for (let at: usize = 0; at < WORTH - CHANCES; at += 4) {
    const chance = load<f32>(TRIAL + at, CHANCES);
    if (chance > 0) store<f32>(ERRORS + at, chance - load<f32>(example + at, CHANCES));
  }
  passBack(last, ERRORS, third, ERRORS_BELOW);
  passBack(third, ERRORS_BELOW, second, ERRORS);
  passBack(second, ERRORS, first, ERRORS_BELOW);
  accumulate(first, ERRORS_BELOW);
  return worth - load<f32>(example, WORTH);
}

function blameScout(position: usize, error: f32): void {
  scout.restart();
  runScout(position);
  for (let at: usize = 0; at < scout.rowBytes; at += 16) {
    const sums = v128.load(scout.sums + at);
    const errors = v128.and(f32x4.splat(error), f32x4.gt(sums, f32x4.splat(0)));
    const slope = scoutOutput.biases + TO_GRADIENT + at;
    v128.store(slope, f32x4.add(v128.load(slope), f32x4.mul(errors, sums)));
    v128.store(ERRORS + at, f32x4.mul(errors, v128.load(scoutOutput.biases + at)));
  }
  accumulate(scout, ERRORS);
}

function logistic(value: f32): f32 {
  return 1 / (1 + Mathf.exp(-value));
}

/** Teaches the scout which of two judged plays of one roll, lying side by side, is the better. */
export function studyPair(play: usize): void {
  const other = play + JUDGED_BYTES;
  scout.restart();
  const gap = (load<f32>(play, WORTH) - load<f32>(other, WORTH)) / SCOUT_SCALE;
  const error = logistic(runScout(play) - runScout(other)) - logistic(gap);
  blameScout(play, error);
  blameScout(other, -error);
}

function towards(mean: v128, value: v128, momentum: f32): v128 {
  return f32x4.add(value, f32x4.mul(f32x4.sub(mean, value), f32x4.splat(momentum)));
}

/** Moves the weights against the gradient noted since the last step. */
export function step(rate: f32): void {
  const kept = f32x4.splat(1 - rate * WEIGHT_DECAY);
  for (let at: usize = 0; at < BYTES; at += 16) {
    // The offset keeps the means of an unused weight clear of the denormal numbers, which are slow.
    const slope = f32x4.add(v128.load(WEIGHTS + TO_GRADIENT + at), f32x4.splat(1e-15));
    const mean = towards(v128.load(MOMENTS + at), slope, MOMENTUM);
    const square = towards(v128.load(MOMENTS + BYTES + at), f32x4.mul(slope, slope), SQUARE_MOMENTUM);
    const move = f32x4.div(
      f32x4.mul(mean, f32x4.splat(rate)),
      f32x4.sqrt(f32x4.add(square, f32x4.splat(1e-7))),
    );
    v128.store(MOMENTS + at, mean);
    v128.store(MOMENTS + BYTES + at, square);
    v128.store(WEIGHTS + at, f32x4.sub(f32x4.mul(v128.load(WEIGHTS + at), kept), move));
    v128.store(WEIGHTS + TO_GRADIENT + at, f32x4.splat(0));
  }
}
