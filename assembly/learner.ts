// The kernel with backpropagation added. Only training uses it, and only in the vector form.
import { CHANCES, JUDGED_BYTES, WORTH } from './board';
import { judge } from './judge';
import { first, Layer, last, runScout, scout, scoutOutput, second, third } from './network';
import { Optimiser } from './optimiser';
import { addScaled, dot, FEED_ENTRY } from './vectors';

export * from './index';
export { isInTable } from './judge';
export { runScout } from './network';

/** The gap in worth between two plays that the scout should see as odds of e to 1. */
const SCOUT_SCALE: f32 = 0.04;

const ofFirst = new Optimiser(first);
const ofSecond = new Optimiser(second);
const ofThird = new Optimiser(third);
const ofLast = new Optimiser(last);
const ofScout = new Optimiser(scout);
const ofScoutOutput = new Optimiser(scoutOutput);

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

function accumulate(optimiser: Optimiser, errors: usize): void {
  const layer = optimiser.layer;
  addScaled(optimiser.slopeOf(layer.biases), errors, 1, layer.width);
  for (let entry = layer.feed; entry < layer.feedEnd; entry += FEED_ENTRY) {
    addScaled(optimiser.slopeOf(load<usize>(entry)), errors, load<f32>(entry, 4), layer.width);
  }
}

/** A unit that did not fire gets no blame. */
function passBack(optimiser: Optimiser, errors: usize, below: Layer, errorsBelow: usize): void {
  const layer = optimiser.layer;
  accumulate(optimiser, errors);
  memory.fill(errorsBelow, 0, below.rowBytes);
  for (let entry = layer.feed; entry < layer.feedEnd; entry += FEED_ENTRY) {
    const row = load<usize>(entry);
    const unit = i32((row - layer.weights) >> ctz(layer.rowBytes));
    if (unit >= below.width) break;
    store<f32>(errorsBelow + unit * 4, dot(row, errors, layer.width));
  }
}

/** Notes the gradient of the cross-entropy against the example's chances. */
export function study(example: usize): void {
  memory.copy(TRIAL, example, JUDGED_BYTES);
  first.restart();
  judge(TRIAL);
  memory.fill(ERRORS, 0, last.rowBytes);
  for (let at: usize = 0; at < WORTH - CHANCES; at += 4) {
    const chance = load<f32>(TRIAL + at, CHANCES);
    if (chance > 0) store<f32>(ERRORS + at, chance - load<f32>(example + at, CHANCES));
  }
  passBack(ofLast, ERRORS, third, ERRORS_BELOW);
  passBack(ofThird, ERRORS_BELOW, second, ERRORS);
  passBack(ofSecond, ERRORS, first, ERRORS_BELOW);
  accumulate(ofFirst, ERRORS_BELOW);
}

function blameScout(position: usize, error: f32): void {
  scout.restart();
  runScout(position);
  for (let at: usize = 0; at < scout.rowBytes; at += 16) {
    const sums = v128.load(scout.sums + at);
    const errors = v128.and(f32x4.splat(error), f32x4.gt(sums, f32x4.splat(0)));
    const slope = ofScoutOutput.slopeOf(scoutOutput.biases + at);
    v128.store(slope, f32x4.add(v128.load(slope), f32x4.mul(errors, sums)));
    v128.store(ERRORS + at, f32x4.mul(errors, v128.load(scoutOutput.biases + at)));
  }
  accumulate(ofScout, ERRORS);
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

/** Moves the weights against the gradient noted since the last step. */
export function step(rate: f32): void {
  ofFirst.step(rate);
  ofSecond.step(rate);
  ofThird.step(rate);
  ofLast.step(rate);
  ofScout.step(rate);
  ofScoutOutput.step(rate);
}
