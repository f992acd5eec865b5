import type { Network } from './network.js';

/** Goes up whenever the layout of the file or the meaning of an input changes. */
const FORMAT = 1;

/** Weights are stored as whole multiples of 1 / SCALE, which keeps the file short. */
const SCALE = 2048;

export interface WeightsFile {
  readonly format: number;
  readonly layers: readonly {
    readonly inputs: number;
    readonly outputs: number;
    readonly weights: number[];
  }[];
}

export function makeWeightsFile(network: Network): WeightsFile {
  const layers = network.map(({ inputs, outputs, weights }) => ({
    inputs,
    outputs,
    weights: Array.from(weights, (weight) => Math.round(weight * SCALE)),
  }));
  return { format: FORMAT, layers };
}

export function parseWeightsFile({ format, layers }: WeightsFile): Network {
  if (format !== FORMAT) throw new RangeError(`The weights are in format ${format}, not ${FORMAT}.`);
  return layers.map(({ inputs, outputs, weights }) => {
    const expected = (inputs + 1) * outputs;
    if (weights.length !== expected) {
      throw new RangeError(`A layer has ${weights.length} weights where its shape needs ${expected}.`);
    }
    return { inputs, outputs, weights: new Float64Array(weights).map((weight) => weight / SCALE) };
  });
}
