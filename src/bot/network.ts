export interface Layer {
  readonly inputs: number;
  readonly outputs: number;
  /** A row of `outputs` weights for each input, then a row of biases. */
  readonly weights: Float64Array;
}

/** Fully connected layers with rectifiers between them. */
export type Network = readonly Layer[];

/** One layer at work. Most of its inputs are zero, so it lists the others and adds only their rows. */
export class Stage {
  readonly sums: Float64Array;
  /** The inputs fed since the last `restart` or `settle`: where each one's row starts, and its value. */
  readonly rows: Int32Array;
  readonly values: Float64Array;
  fed = 0;
  private readonly biases: Float64Array;

  constructor(readonly layer: Layer) {
    this.biases = layer.weights.subarray(layer.inputs * layer.outputs);
    this.sums = this.biases.slice();
    this.rows = new Int32Array(layer.inputs);
    this.values = new Float64Array(layer.inputs);
  }

  /** Takes the sums from what they were for `before` to what they are for `inputs`. */
  update(before: Float64Array, inputs: Float64Array): void {
    this.fed = 0;
    for (let input = 0; input < inputs.length; input++) {
      const change = (inputs[input] ?? 0) - (before[input] ?? 0);
      if (change !== 0) this.feed(input, change);
    }
    this.addRows();
  }

  /** Computes the sums afresh from the rectified sums of the layer below. */
  follow(below: Float64Array): void {
    this.restart();
    this.fed = 0;
    for (let input = 0; input < below.length; input++) {
      const value = below[input] ?? 0;
      if (value > 0) this.feed(input, value);
    }
    this.addRows();
  }

  restart(): void {
    this.sums.set(this.biases);
  }

  private feed(input: number, value: number): void {
    this.rows[this.fed] = input * this.layer.outputs;
    this.values[this.fed++] = value;
  }

  /** Nearly all of the computer's time goes here. Four rows a sweep save most loads and stores of the sums. */
  private addRows(): void {
    const { sums, rows, values, fed } = this;
    const { weights, outputs } = this.layer;
    for (let next = 0; next < fed; next += 4) {
      const rowA = rows[next] ?? 0;
      const rowB = next + 1 < fed ? (rows[next + 1] ?? 0) : rowA;
      const rowC = next + 2 < fed ? (rows[next + 2] ?? 0) : rowA;
      const rowD = next + 3 < fed ? (rows[next + 3] ?? 0) : rowA;
      const a = values[next] ?? 0;
      const b = next + 1 < fed ? (values[next + 1] ?? 0) : 0;
      const c = next + 2 < fed ? (values[next + 2] ?? 0) : 0;
      const d = next + 3 < fed ? (values[next + 3] ?? 0) : 0;
      for (let unit = 0; unit < outputs; unit++) {
        sums[unit] =
          (sums[unit] ?? 0) +
          (a * (weights[rowA + unit] ?? 0) + b * (weights[rowB + unit] ?? 0)) +
          (c * (weights[rowC + unit] ?? 0) + d * (weights[rowD + unit] ?? 0));
      }
    }
  }
}

/** Runs a network on a series of like inputs. The first layer pays only for the inputs that changed. */
export class Runner {
  readonly stages: readonly Stage[];
  private readonly previous: Float64Array;

  constructor(network: Network) {
    this.stages = network.map((layer) => new Stage(layer));
    this.previous = new Float64Array(network[0]?.inputs ?? 0);
  }

  /** Forgets the earlier inputs, and with them their rounding errors and any weights since changed. */
  restart(): void {
    this.previous.fill(0);
    this.stages[0]?.restart();
  }

  /** The sums of the last layer, good until the next run. */
  run(inputs: Float64Array): Float64Array {
    let signal = inputs;
    for (const stage of this.stages) {
      if (signal === inputs) stage.update(this.previous, inputs);
      else stage.follow(signal);
      signal = stage.sums;
    }
    this.previous.set(inputs);
    return signal;
  }
}
