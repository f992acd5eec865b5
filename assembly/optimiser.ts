// SOAP (Vyas and others, 2024): Adam, run along the principal axes of a layer's gradients. The inputs of a
// board rise and fall together, and plain Adam is slow to learn what lies in their small differences.
import { Matrix } from './matrix';
import { Layer } from './network';
import { addScaled } from './vectors';

const MOMENTUM: f32 = 0.9;
const SQUARE_MOMENTUM: f32 = 0.99;
const WEIGHT_DECAY: f32 = 0.02;
/** The axes turn slowly, so after the first steps they are seldom looked at. */
const STEPS_TO_SETTLE = 30;
const STEPS_BETWEEN_NOTES = 4;
const STEPS_BETWEEN_TURNS = 40;
const SHARE_OF_A_NOTE: f32 = 0.02;

/** The principal axes of the rows of the matrices that it has been shown. */
@unmanaged
class Axes {
  asRows: Matrix;
  asColumns: Matrix;
  covariance: Matrix;
  scratch: Matrix;

  constructor(size: i32) {
    this.asRows = new Matrix(size, size);
    this.asColumns = new Matrix(size, size);
    this.covariance = new Matrix(size, size);
    this.scratch = new Matrix(size, size);
    this.asRows.addToDiagonal(1);
    this.asColumns.addToDiagonal(1);
  }

  note(matrix: Matrix, transposed: Matrix): void {
    const latest = this.scratch;
    const count = i32(latest.bytes / 4);
    latest.setToProduct(transposed, matrix);
    // An input that is never used would otherwise have no axis.
    latest.addToDiagonal(1e-6 * latest.trace() + 1e-6);
    addScaled(latest.start, this.covariance.start, -1, count);
    addScaled(this.covariance.start, latest.start, SHARE_OF_A_NOTE, count);
  }

  /** One round of orthogonal iteration. */
  turn(): void {
    this.scratch.setToProduct(this.asRows, this.covariance);
    this.asRows.setToOrthonormal(this.scratch);
    this.asColumns.setToTransposed(this.asRows);
  }
}

function towards(mean: v128, value: v128, momentum: f32): v128 {
  return f32x4.add(value, f32x4.mul(f32x4.sub(mean, value), f32x4.splat(momentum)));
}

/** Improves the weights and biases of one layer. */
@unmanaged
export class Optimiser {
  /** The sum of the gradients since the last step, laid out as the weights are. */
  gradient: Matrix;
  transposed: Matrix;
  scratch: Matrix;
  /** Adam's running means of the gradient and of its square, along the axes. */
  means: Matrix;
  squares: Matrix;
  inputs: Axes;
  units: Axes;
  steps: i32 = 0;

  constructor(public layer: Layer) {
    const rows = layer.inputs + 1;
    this.gradient = new Matrix(rows, layer.width);
    this.transposed = new Matrix(layer.width, rows);
    this.scratch = new Matrix(rows, layer.width);
    this.means = new Matrix(rows, layer.width);
    this.squares = new Matrix(rows, layer.width);
    this.inputs = new Axes(rows);
    this.units = new Axes(layer.width);
  }

  /** Where the gradient of a weight is summed. */
  slopeOf(weight: usize): usize {
    return this.gradient.start + weight - this.layer.weights;
  }

  step(rate: f32): void {
    const gradient = this.gradient;
    const weights = this.layer.weights;
    const count = i32(gradient.bytes / 4);
    this.followAxes();
    this.rotate(this.inputs.asRows, this.units.asColumns);
    this.normalise();
    this.rotate(this.inputs.asColumns, this.units.asRows);
    addScaled(gradient.start, weights, WEIGHT_DECAY, count);
    addScaled(weights, gradient.start, -rate, count);
    memory.fill(gradient.start, 0, gradient.bytes);
  }

  private followAxes(): void {
    const isSettling = this.steps++ < STEPS_TO_SETTLE;
    if (isSettling || this.steps % STEPS_BETWEEN_NOTES === 0) {
      this.transposed.setToTransposed(this.gradient);
      this.inputs.note(this.transposed, this.gradient);
      this.units.note(this.gradient, this.transposed);
    }
    if (isSettling || this.steps % STEPS_BETWEEN_TURNS === 0) {
      this.inputs.turn();
      this.units.turn();
    }
  }

  private rotate(left: Matrix, right: Matrix): void {
    this.scratch.setToProduct(left, this.gradient);
    this.gradient.setToProduct(this.scratch, right);
  }

  /** Replaces the gradient by Adam's step. */
  private normalise(): void {
    for (let at: usize = 0; at < this.gradient.bytes; at += 16) {
      // The offset keeps the means of an unused weight clear of the denormal numbers.
      const slope = f32x4.add(v128.load(this.gradient.start + at), f32x4.splat(1e-15));
      const mean = towards(v128.load(this.means.start + at), slope, MOMENTUM);
      const square = towards(v128.load(this.squares.start + at), f32x4.mul(slope, slope), SQUARE_MOMENTUM);
      v128.store(this.means.start + at, mean);
      v128.store(this.squares.start + at, square);
      v128.store(this.gradient.start + at, f32x4.div(mean, f32x4.sqrt(f32x4.add(square, f32x4.splat(1e-8)))));
    }
  }
}
