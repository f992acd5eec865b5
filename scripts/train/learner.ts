import { Evaluator } from '../../src/bot/evaluator.js';
import type { Network, Stage } from '../../src/bot/network.js';
import type { Outcomes } from '../../src/bot/outcomes.js';
import type { Position, Variant } from '../../src/rules/index.js';
import type { Random } from './random.js';

/** A position just after a play, and what the network should say of it. */
export interface Example {
  readonly position: Position;
  readonly target: Outcomes;
}

const MOMENTUM = 0.9;
const SQUARE_MOMENTUM = 0.999;
const EPSILON = 1e-6;
const WEIGHT_DECAY = 0.005;

export function randomNetwork(sizes: readonly number[], random: Random): Network {
  return sizes.slice(1).map((outputs, index) => {
    const inputs = sizes[index] ?? 0;
    const weights = Float64Array.from({ length: (inputs + 1) * outputs }, (_, at) =>
      at < inputs * outputs ? (2 * random() - 1) * Math.sqrt(3 / inputs) : 0,
    );
    return { inputs, outputs, weights };
  });
}

/** Backpropagation and Adam for one layer. */
class LayerLearner {
  /** The slope of the loss in each of the layer's sums. */
  readonly errors: Float64Array;
  readonly gradient: Float64Array;
  private readonly mean: Float64Array;
  private readonly meanSquare: Float64Array;

  constructor(private readonly stage: Stage) {
    const { weights, outputs } = stage.layer;
    this.errors = new Float64Array(outputs);
    this.gradient = new Float64Array(weights.length);
    this.mean = new Float64Array(weights.length);
    this.meanSquare = new Float64Array(weights.length);
  }

  accumulate(): void {
    const { errors, gradient } = this;
    const { rows, values, fed, layer } = this.stage;
    const biases = layer.inputs * layer.outputs;
    for (let unit = 0; unit < errors.length; unit++) {
      const error = errors[unit] ?? 0;
      if (error === 0) continue;
      gradient[biases + unit] = (gradient[biases + unit] ?? 0) + error;
      for (let input = 0; input < fed; input++) {
        const at = (rows[input] ?? 0) + unit;
        gradient[at] = (gradient[at] ?? 0) + error * (values[input] ?? 0);
      }
    }
  }

  /** A unit that did not fire gets no blame. */
  passBack(errorsBelow: Float64Array): void {
    const { errors } = this;
    const { rows, fed, layer } = this.stage;
    const { weights, outputs } = layer;
    errorsBelow.fill(0);
    for (let input = 0; input < fed; input++) {
      const row = rows[input] ?? 0;
      let sum = 0;
      for (let unit = 0; unit < outputs; unit++) sum += (errors[unit] ?? 0) * (weights[row + unit] ?? 0);
      errorsBelow[row / outputs] = sum;
    }
  }

  step(rate: number): void {
    const { gradient, mean, meanSquare } = this;
    const { weights } = this.stage.layer;
    for (let at = 0; at < weights.length; at++) {
      // The offset keeps the averages of an unused weight clear of the denormal numbers, which are slow.
      const slope = (gradient[at] ?? 0) + 1e-30;
      const average = MOMENTUM * (mean[at] ?? 0) + (1 - MOMENTUM) * slope;
      const square = SQUARE_MOMENTUM * (meanSquare[at] ?? 0) + (1 - SQUARE_MOMENTUM) * slope * slope;
      mean[at] = average;
      meanSquare[at] = square;
      weights[at] =
        (weights[at] ?? 0) * (1 - rate * WEIGHT_DECAY) - (rate * average) / Math.sqrt(square + EPSILON);
    }
    gradient.fill(0);
  }
}

/** Fits a network to examples, in place, by cross-entropy. */
export class Learner {
  private readonly evaluator: Evaluator;
  /** Last layer first. */
  private readonly layers: readonly LayerLearner[];

  constructor(variant: Variant, network: Network) {
    this.evaluator = new Evaluator(variant, network);
    this.layers = this.evaluator.runner.stages.map((stage) => new LayerLearner(stage)).reverse();
  }

  /** Notes the example's gradient for the next step. */
  study({ position, target }: Example): void {
    this.evaluator.restart();
    const errors = this.evaluator.afterPlay(position).map((chance, index) => chance - (target[index] ?? 0));
    let above: LayerLearner | undefined;
    for (const layer of this.layers) {
      if (above) above.passBack(layer.errors);
      else layer.errors.set(errors);
      layer.accumulate();
      above = layer;
    }
  }

  step(rate: number): void {
    for (const layer of this.layers) layer.step(rate);
  }
}
