import { base64 } from '@scure/base';

/** Goes up whenever the layout of the file, the shape of a network or the meaning of an input changes. */
const FORMAT = 3;

/** Weights are stored as whole multiples of 1 / SCALE, which keeps the file short. */
const SCALE = 2048;

export interface WeightsFile {
  readonly format: number;
  /** Little-endian 16-bit integers in base64, in the order of assembly/network.ts. */
  readonly weights: string;
}

export function makeWeightsFile(weights: Float32Array): WeightsFile {
  const bytes = new DataView(new ArrayBuffer(2 * weights.length));
  for (const [at, weight] of weights.entries()) {
    const whole = Math.round(weight * SCALE);
    if (!(Math.abs(whole) < 2 ** 15)) throw new RangeError(`A weight of ${weight} does not fit the file.`);
    bytes.setInt16(2 * at, whole, true);
  }
  return { format: FORMAT, weights: base64.encode(new Uint8Array(bytes.buffer)) };
}

export function readWeightsFile({ format, weights }: WeightsFile, into: Float32Array): void {
  if (format !== FORMAT) throw new RangeError(`The weights are in format ${format}, not ${FORMAT}.`);
  const bytes = new DataView(base64.decode(weights).buffer);
  if (bytes.byteLength !== 2 * into.length) {
    throw new RangeError(
      `The file has ${bytes.byteLength / 2} weights where the networks need ${into.length}.`,
    );
  }
  for (let at = 0; at < into.length; at++) into[at] = bytes.getInt16(2 * at, true) / SCALE;
}
