// Two networks. The judge gives the chances of each result. The scout is far smaller, and only ranks
// the plays of one roll, so that the judge need see no more than the best few.
import { checkersOn, copySide, differences, OPP, POSITION_BYTES } from './board';
import { FEATURES, writeFeatures } from './features';
import { restartKeys } from './plays';
import { addRows, FEED_ENTRY, feedPositive, feedRow, weighPositive } from './vectors';

/** Each place has an input for its first, second, third and fourth checker, and one that counts the rest. */
const LEVELS = 5;
const PLACES = 26;
const BOARD_INPUTS = 2 * PLACES * LEVELS;

/** A row of weights for each input, then a row of biases. */
@unmanaged
export class Layer {
  weights: usize;
  biases: usize;
  rowBytes: usize;
  sums: usize;
  feed: usize;
  feedEnd: usize;
  /** For a layer that reads the board: the position that its sums stand for. */
  position: usize;

  constructor(
    public inputs: i32,
    public width: i32,
  ) {
    this.rowBytes = width * 4;
    this.weights = WEIGHTS + weightCount * 4;
    this.biases = this.weights + inputs * this.rowBytes;
    weightCount += (inputs + 1) * width;
    this.sums = heap.alloc((width + FEATURES) * 4);
    this.feed = heap.alloc(inputs * FEED_ENTRY);
    this.feedEnd = this.feed;
    this.position = heap.alloc(POSITION_BYTES);
  }

  /** Goes back to the empty board, and so forgets rounding errors and any weights since changed. */
  restart(): void {
    memory.fill(this.position, 0, POSITION_BYTES);
    memory.copy(this.sums, this.biases, this.rowBytes);
  }

  /** Pays only for the checkers that stand elsewhere than in the last position read. */
  read(position: usize): void {
    let end = this.feed;
    const rowBytes = this.rowBytes;
    for (let half = 0; half < 2; half++) {
      const side = position + half * OPP;
      const before = this.position + half * OPP;
      for (let changed = differences(side, before); changed; changed &= changed - 1) {
        const place = i32(ctz(changed));
        const rows = this.weights + (half * PLACES + place) * LEVELS * rowBytes;
        const now = checkersOn(side, place);
        const was = checkersOn(before, place);
        const sign = select<f32>(1, -1, now > was);
        const most = max(now, was);
        let level = min(now, was);
        for (; level < min(most, LEVELS - 1); level++) end = feedRow(end, rows + level * rowBytes, sign);
        if (level < most) end = feedRow(end, rows + (LEVELS - 1) * rowBytes, sign * 0.5 * f32(most - level));
      }
      copySide(before, side);
    }
    this.feedEnd = end;
    addRows(this.sums, this.sums, this.width, this.feed, end);
  }

  follow(below: Layer): void {
    this.feedEnd = feedPositive(this.feed, below.sums, this.inputs, this.weights, this.rowBytes);
    addRows(this.sums, this.biases, this.width, this.feed, this.feedEnd);
  }
}

const MOST_WEIGHTS = 1 << 17;
export const WEIGHTS = memory.data(MOST_WEIGHTS * 4, 16);
export let weightCount = 0;

export const first = new Layer(BOARD_INPUTS, 256);
export const second = new Layer(first.width + FEATURES, 64);
export const third = new Layer(second.width, 32);
/** Six results, padded to two vectors. */
export const last = new Layer(third.width, 8);
export const scout = new Layer(BOARD_INPUTS, 64);
/** Its one row, that of biases, weighs the scout's units. */
export const scoutOutput = new Layer(0, scout.width);

/** What follows no longer depends on what went before. */
export function restart(): void {
  restartKeys();
  first.restart();
  scout.restart();
}

/** Leaves the logarithms of the odds in `last.sums`. The features join at the second layer, so the first stays cheap. */
export function runJudge(position: usize): void {
  first.read(position);
  writeFeatures(position, first.sums + first.rowBytes);
  second.follow(first);
  third.follow(second);
  last.follow(third);
}

export function runScout(position: usize): f32 {
  scout.read(position);
  return weighPositive(scout.sums, scoutOutput.biases, scout.width);
}
